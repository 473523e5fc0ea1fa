// What the game uses of a framework that GNUstep lacks.
#import <Foundation/Foundation.h>

@interface UNUserNotificationCenter : NSObject
+ (UNUserNotificationCenter *)currentNotificationCenter;
- (void)removeAllDeliveredNotifications;
@end
