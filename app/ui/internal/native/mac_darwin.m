#import <Foundation/Foundation.h>
#import <UserNotifications/UserNotifications.h>

extern void bullpenReopened(void);

void bullpenHoldOffAppNap(void) {
	// The activity lasts as long as its token is kept.
	[[[NSProcessInfo processInfo] beginActivityWithOptions:NSActivityUserInitiatedAllowingIdleSystemSleep
	                                                reason:@"Playing on the local network"] retain];
}

void bullpenWithdrawNotifications(void) {
	@autoreleasepool {
		// Outside a bundle there is no centre, and asking for it throws.
		if ([[NSBundle mainBundle] bundleIdentifier] != nil) {
			[[UNUserNotificationCenter currentNotificationCenter] removeAllDeliveredNotifications];
		}
	}
}

@interface BullpenReopener : NSObject
@end

@implementation BullpenReopener
- (void)reopen:(NSAppleEventDescriptor *)event reply:(NSAppleEventDescriptor *)reply {
	bullpenReopened();
}
@end

void bullpenListenForReopen(void) {
	[[NSAppleEventManager sharedAppleEventManager] setEventHandler:[BullpenReopener new]
	                                                   andSelector:@selector(reopen:reply:)
	                                                 forEventClass:'aevt'
	                                                    andEventID:'rapp'];
}
