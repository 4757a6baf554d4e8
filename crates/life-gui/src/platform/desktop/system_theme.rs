//! Whether a Linux desktop is dark or light. The window library does not say, but the desktop's portal does.

use eframe::egui::{Context, Theme};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::OwnedValue;

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

/// Follows the desktop's theme on a background thread. Without a portal the window stays dark.
pub fn follow(context: &Context) {
    let context = context.clone();
    std::thread::spawn(move || listen(&context).ok());
}

fn listen(context: &Context) -> zbus::Result<()> {
    let apply = |scheme: OwnedValue| {
        // 1 means dark. 0 means no preference, which GNOME uses for light.
        let theme = if scheme.downcast_ref::<u32>() == Ok(1) { Theme::Dark } else { Theme::Light };
        context.options_mut(|options| options.fallback_theme = theme);
        context.request_repaint();
    };
    let bus = Connection::session()?;
    let portal = Proxy::new(
        &bus,
        "org.freedesktop.portal.Desktop",
        "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Settings",
    )?;
    let changes = portal.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)])?;
    // Unlike `ReadOne`, `Read` is in every version of the portal.
    apply(portal.call("Read", &SETTING)?);
    for change in changes {
        let (_, _, scheme): (String, String, OwnedValue) = change.body().deserialize()?;
        apply(scheme);
    }
    Ok(())
}
