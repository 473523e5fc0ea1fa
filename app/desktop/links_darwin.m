//go:build cgo

#import <Foundation/Foundation.h>

extern void bullpenLinkOpened(char *link);

@interface BullpenLinks : NSObject
@end

@implementation BullpenLinks
- (void)open:(NSAppleEventDescriptor *)event reply:(NSAppleEventDescriptor *)reply {
	NSString *link = [[event paramDescriptorForKeyword:'----'] stringValue];
	if (link != nil) {
		bullpenLinkOpened((char *)[link UTF8String]);
	}
}
@end

void bullpenListenForLinks(void) {
	[[NSAppleEventManager sharedAppleEventManager] setEventHandler:[BullpenLinks new]
	                                                   andSelector:@selector(open:reply:)
	                                                 forEventClass:'GURL'
	                                                    andEventID:'GURL'];
}
