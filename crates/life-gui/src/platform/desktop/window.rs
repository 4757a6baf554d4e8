//! Opening the window, or saying why that cannot be done.

use std::io::IsTerminal;
use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use eframe::egui;
use life_core::Format;
use life_explorer::job::panic_message;

use super::Desktop;
use crate::app::{App, Launch};
use crate::widgets::style;

const USE_THE_COMMAND_LINE: &str = "The command line needs no window: try `life run acorn -g 5206`, or `life --help`";

/// Shows the window until it is closed. `pattern` is the name of a source to open.
pub fn open_window(pattern: Option<PathBuf>, format: Option<Format>) -> Result<()> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        bail!("there is no display to open the window on. {USE_THE_COMMAND_LINE}");
    }
    #[cfg(target_os = "macos")]
    super::finder::listen();
    let data_folder = life_host::rules::data_folder();
    let launch = Launch { pattern, format, data_folder };
    let viewport = egui::ViewportBuilder::default()
        .with_title("life")
        .with_app_id("life")
        .with_icon(style::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };

    // The window libraries panic when a system library is missing. Until the window is up, that is an ordinary error.
    let is_up = Arc::new(AtomicBool::new(false));
    let report = panic::take_hook();
    let hook_sees_up = is_up.clone();
    panic::set_hook(Box::new(move |info| {
        if hook_sees_up.load(Ordering::Relaxed) {
            report(info);
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|context| {
        is_up.store(true, Ordering::Relaxed);
        Ok(Box::new(App::new(&context.egui_ctx, Arc::new(Desktop::new(context)), launch)))
    });
    let cause = match panic::catch_unwind(panic::AssertUnwindSafe(|| eframe::run_native("life", options, create))) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(panic) if is_up.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => panic_message(&*panic).into(),
    };
    let message = format!("the window could not be opened: {}. {USE_THE_COMMAND_LINE}", startup_cause(&cause));
    // After a double click there is no terminal to show the error.
    if cfg!(any(windows, target_os = "macos")) && !std::io::stderr().is_terminal() {
        rfd::MessageDialog::new().set_title("life").set_description(format!("Error: {message}.")).show();
    }
    bail!(message)
}

/// The first X11 library that cannot be loaded. The window library reports that one is missing, but not which.
fn missing_x11_library() -> Option<&'static str> {
    #[cfg(target_os = "linux")]
    let loaded = [
        ("libX11.so.6", x11_dl::xlib::Xlib::open().is_ok()),
        ("libX11-xcb.so.1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libXcursor.so.1", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libXi.so.6", x11_dl::xinput2::XInput2::open().is_ok()),
    ];
    #[cfg(not(target_os = "linux"))]
    let loaded: [(&str, bool); 0] = [];
    loaded.into_iter().find(|(_, is_loaded)| !is_loaded).map(|(name, _)| name)
}

/// What a message from the window libraries means for the user.
fn startup_cause(message: &str) -> String {
    let library = message
        .split(|c: char| !(c.is_ascii_alphanumeric() || "-_.".contains(c)))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    match library.or_else(|| missing_x11_library().filter(|_| message.contains("xlib"))) {
        Some(library) => format!("the system library {} is missing", library.trim_end_matches('.')),
        None if cfg!(windows) && ["glutin", "opengl"].iter().any(|word| message.to_lowercase().contains(word)) => {
            "OpenGL is not available; install the driver of your graphics card".into()
        }
        None if message.contains("glutin") => {
            "OpenGL is not available; install libGL or libEGL and a driver, such as Mesa".into()
        }
        // Remove the source file and line that the window libraries put before their messages.
        None => message
            .rsplit_once(".rs:")
            .map_or(message, |(_, rest)| rest.trim_start_matches(|c: char| !c.is_alphabetic()))
            .into(),
    }
}
