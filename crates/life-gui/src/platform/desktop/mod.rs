//! Linux, macOS and Windows.

#[cfg(target_os = "macos")]
mod finder;
#[cfg(target_os = "linux")]
mod system_theme;
mod window;

use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Vec2, ViewportCommand};
use life_core::listed;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

pub use self::window::open_window;
use super::{Abilities, FileChoice, FileMode, FileRequest, Platform};

pub struct Desktop {
    context: Context,
    /// The template for every file dialog. `None` if the system's dialogs are not to be used.
    dialog: Option<rfd::FileDialog>,
    /// The size of the screen in points, if it is known.
    screen: Option<Vec2>,
    is_wayland: bool,
}

impl Desktop {
    pub fn new(window: &eframe::CreationContext<'_>) -> Self {
        if log::set_logger(&FAILURE_LOG).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        #[cfg(target_os = "linux")]
        system_theme::follow(&window.egui_ctx);
        #[cfg(target_os = "macos")]
        finder::WINDOW.get_or_init(|| window.egui_ctx.clone());
        let monitor = window
            .winit_window()
            .and_then(|window| window.current_monitor().or_else(|| window.available_monitors().next()));
        let screen = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        Self {
            context: window.egui_ctx.clone(),
            dialog: Some(rfd::FileDialog::new().set_parent(window)),
            screen: screen.map(|size| Vec2::new(size.width, size.height)),
            is_wayland: window
                .display_handle()
                .is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_))),
        }
    }

    #[cfg(test)]
    pub fn without_dialogs(context: &Context) -> Self {
        Self { context: context.clone(), dialog: None, screen: None, is_wayland: false }
    }
}

impl Platform for Desktop {
    fn abilities(&self) -> Abilities {
        // The window library delivers no dropped files under Wayland.
        Abilities { takes_drops: !self.is_wayland, ..Abilities::default() }
    }

    #[cfg(target_os = "macos")]
    fn arrivals(&self) -> Vec<super::Arrival> {
        finder::take_opened().into_iter().map(|path| super::Arrival::File { path, wants_new_tab: true }).collect()
    }

    fn copy_text(&self, text: String) {
        self.context.copy_text(text);
    }

    fn request_paste(&self) {
        self.context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    fn open_address(&self, address: &str) -> std::io::Result<()> {
        open::that_detached(address)
    }

    fn set_title(&self, title: String) {
        self.context.send_viewport_cmd(ViewportCommand::Title(title));
    }

    fn set_size(&self, size: [f32; 2]) {
        let size = Vec2::from(size).min(self.screen.unwrap_or(Vec2::INFINITY));
        self.context.send_viewport_cmd(ViewportCommand::InnerSize(size));
    }

    fn close(&self) {
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn choose_file(&self, request: &FileRequest) -> FileChoice {
        let Some(dialog) = self.dialog.clone() else { return FileChoice::NoDialog };
        let mut dialog = dialog.set_title(&request.title).set_directory(&request.folder).set_file_name(&request.name);
        for (name, extensions) in filters(request, OperatingSystem::from_target_os()) {
            dialog = dialog.add_filter(name, &extensions);
        }
        let chosen = match request.mode {
            FileMode::Open => dialog.pick_file(),
            FileMode::Save => dialog.save_file(),
            FileMode::Folder => dialog.pick_folder(),
        };
        let has_failed = FAILURE_LOG.0.swap(false, Ordering::Relaxed);
        match chosen {
            Some(path) => FileChoice::Chosen(path),
            None if has_failed => FileChoice::NoDialog,
            None => FileChoice::Cancelled,
        }
    }
}

/// The file dialog's filters, each a name with extensions. On Linux a filter is a case-sensitive glob, and the dialog
/// does not report which filter was chosen. So a save dialog there gets one filter, whose name says that the extension
/// decides the format.
///
/// macOS joins all filters into one and has none for all files, so there a file to open gets no filter.
fn filters(request: &FileRequest, system: OperatingSystem) -> Vec<(String, Vec<String>)> {
    if system == OperatingSystem::Mac && matches!(request.mode, FileMode::Open) {
        return Vec::new();
    }
    let is_linux = system == OperatingSystem::Nix;
    let either_case = |c: char| if c.is_alphabetic() { format!("[{c}{}]", c.to_uppercase()) } else { c.into() };
    let spelled =
        |extension: &&str| if is_linux { extension.chars().map(either_case).collect() } else { extension.to_string() };
    if is_linux && matches!(request.mode, FileMode::Save) && !request.filters.is_empty() {
        let extensions = || request.filters.iter().flat_map(|(_, extensions)| extensions);
        let name = format!("End the name in {}", listed(extensions().map(|extension| format!(".{extension}"))));
        return vec![(name, extensions().map(spelled).collect())];
    }
    request.filters.iter().map(|(name, extensions)| (name.clone(), extensions.iter().map(spelled).collect())).collect()
}

/// A logger that notes when rfd could not show a dialog. rfd returns the same result as for Cancel, and reports the
/// failure only in the log.
struct FailureLog(AtomicBool);

static FAILURE_LOG: FailureLog = FailureLog(AtomicBool::new(false));

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target() == "rfd::backend::xdg_desktop_portal"
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0.fetch_or(self.enabled(record.metadata()), Ordering::Relaxed);
    }

    fn flush(&self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_linux_filters_ignore_case_and_offer_no_choice_that_would_be_ignored() {
        let kinds = vec![("RLE".into(), vec!["rle"]), ("gzip".into(), vec!["gz"])];
        let request = FileRequest {
            title: "".into(),
            mode: FileMode::Save,
            folder: "".into(),
            name: "".into(),
            wants_new_tab: false,
            filters: kinds,
        };
        assert_eq!(
            filters(&request, OperatingSystem::Nix),
            [("End the name in .rle or .gz".into(), vec!["[rR][lL][eE]".into(), "[gG][zZ]".into()])]
        );
        assert_eq!(filters(&request, OperatingSystem::Windows)[0], ("RLE".into(), vec!["rle".into()]));
        let request = FileRequest { mode: FileMode::Open, ..request };
        assert_eq!(filters(&request, OperatingSystem::Nix)[1].1, ["[gG][zZ]"]);
        assert_eq!(filters(&request, OperatingSystem::Mac), []);
    }
}
