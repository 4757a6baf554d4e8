//! Linux, macOS and Windows.

use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{Context, ViewportCommand};

use super::{FileChoice, FileMode, FileRequest, Platform};

pub struct Desktop {
    context: Context,
    /// What every file dialog starts from; `None` where the system's are not to be used.
    dialog: Option<rfd::FileDialog>,
}

impl Desktop {
    pub fn new(window: &eframe::CreationContext<'_>) -> Self {
        if log::set_logger(&FAILURE_LOG).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self { context: window.egui_ctx.clone(), dialog: Some(rfd::FileDialog::new()) }
    }

    #[cfg(test)]
    pub fn without_dialogs(context: &Context) -> Self {
        Self { context: context.clone(), dialog: None }
    }
}

impl Platform for Desktop {
    fn copy_text(&self, text: String) {
        self.context.copy_text(text);
    }

    fn request_paste(&self) {
        self.context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    fn set_title(&self, title: String) {
        self.context.send_viewport_cmd(ViewportCommand::Title(title));
    }

    fn set_size(&self, size: [f32; 2]) {
        self.context.send_viewport_cmd(ViewportCommand::InnerSize(size.into()));
    }

    fn close(&self) {
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn choose_file(&self, request: &FileRequest) -> FileChoice {
        let Some(dialog) = self.dialog.clone() else { return FileChoice::NoDialog };
        let mut dialog = dialog.set_title(request.title).set_directory(&request.folder).set_file_name(&request.name);
        for (name, extensions) in &request.filters {
            dialog = dialog.add_filter(name, extensions);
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

/// rfd answers a missing dialog like Cancel, and tells the difference only to the log.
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
