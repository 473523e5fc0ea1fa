// What the game uses of two classes that GNUstep leaves empty.
#import <Foundation/Foundation.h>

@interface NSAppleEventDescriptor (Apple)
@property(readonly, copy) NSString *stringValue;
- (NSAppleEventDescriptor *)paramDescriptorForKeyword:(unsigned int)keyword;
@end

@interface NSAppleEventManager (Apple)
+ (NSAppleEventManager *)sharedAppleEventManager;
- (void)setEventHandler:(id)handler
            andSelector:(SEL)selector
          forEventClass:(unsigned int)eventClass
             andEventID:(unsigned int)eventID;
@end
