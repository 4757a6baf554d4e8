//! Files that are opened from macOS's Finder. They arrive as Apple events, not as arguments, and the window library does
//! not pass those events on. Calling Objective-C is `unsafe`.

#![expect(unsafe_code)]

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use eframe::egui::Context;
use objc2::rc::Retained;
use objc2::{ClassType, define_class, msg_send, sel};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, NSObject, ns_string,
};

const CORE_EVENT_CLASS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");

static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The window that needs a new frame when a file arrives.
pub static WINDOW: OnceLock<Context> = OnceLock::new();

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and each method has the signature with which it is called.
    #[unsafe(super(NSObject))]
    struct Listener;

    impl Listener {
        /// AppKit installs its own handler just before this notification, and delivers the first files just after.
        #[unsafe(method(willFinishLaunching:))]
        fn will_finish_launching(&self, _notification: &NSNotification) {
            // SAFETY: The selector names the method below, and the listener is never freed.
            let () = unsafe {
                msg_send![
                    &NSAppleEventManager::sharedAppleEventManager(),
                    setEventHandler: self,
                    andSelector: sel!(openDocuments:withReply:),
                    forEventClass: CORE_EVENT_CLASS,
                    andEventID: OPEN_DOCUMENTS
                ]
            };
        }

        #[unsafe(method(openDocuments:withReply:))]
        fn open_documents(&self, event: &NSAppleEventDescriptor, _reply: Option<&NSAppleEventDescriptor>) {
            // SAFETY: The method takes a 32-bit keyword, and returns a descriptor or nil.
            let files: Option<Retained<NSAppleEventDescriptor>> =
                unsafe { msg_send![event, paramDescriptorForKeyword: DIRECT_OBJECT] };
            let Some(files) = files else { return };
            let path_at = |index| files.descriptorAtIndex(index)?.fileURLValue()?.to_file_path();
            let paths = (1..=files.numberOfItems()).filter_map(path_at);
            OPENED.lock().unwrap_or_else(PoisonError::into_inner).extend(paths);
            if let Some(window) = WINDOW.get() {
                window.request_repaint();
            }
        }
    }
);

/// Call this before the event loop starts.
pub fn listen() {
    let name = Some(ns_string!("NSApplicationWillFinishLaunchingNotification"));
    // SAFETY: `new` returns an object of the class. The selector names one of its methods, and the object is never freed.
    unsafe {
        let listener: Retained<Listener> = msg_send![Listener::class(), new];
        let centre = NSNotificationCenter::defaultCenter();
        centre.addObserver_selector_name_object(&listener, sel!(willFinishLaunching:), name, None);
        std::mem::forget(listener);
    }
}

/// The files that have been opened since the last call.
pub fn take_opened() -> Vec<PathBuf> {
    std::mem::take(&mut OPENED.lock().unwrap_or_else(PoisonError::into_inner))
}
