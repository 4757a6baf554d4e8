//! Messages that appear over the canvas without blocking it.

use std::time::{Duration, Instant};

use eframe::egui::Ui;
use life_explorer::words::clipped;
use lucide_icons::Icon;

use super::app::App;
use super::tasks::FollowUp;
use super::{style, widgets};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Severity {
    /// It goes away by itself.
    Info,
    Warning,
    Error,
}

struct Notice {
    severity: Severity,
    text: String,
    remedy: Option<(String, FollowUp)>,
    since: Instant,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    const MAX_COUNT: usize = 3;
    const INFO_TIME: Duration = Duration::from_secs(4);

    pub fn info(&mut self, text: impl Into<String>) {
        self.0.retain(|notice| notice.severity != Severity::Info);
        self.add(Severity::Info, text.into());
    }

    pub fn warning(&mut self, text: impl Into<String>) {
        self.add(Severity::Warning, text.into());
    }

    pub fn error(&mut self, text: impl Into<String>) {
        self.add(Severity::Error, text.into());
    }

    /// Gives the latest notice a button.
    pub fn offer(&mut self, label: impl Into<String>, remedy: impl FnOnce(&mut App) + Send + 'static) {
        if let Some(notice) = self.0.last_mut() {
            notice.remedy = Some((label.into(), Box::new(remedy)));
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Notices go with the universe that they came up in, except errors that there has been no time to read.
    pub fn move_on(&mut self) {
        self.0.retain(|notice| notice.severity == Severity::Error && notice.since.elapsed() < Self::INFO_TIME);
    }

    fn add(&mut self, severity: Severity, text: String) {
        let text = clipped(&text, 400);
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { severity, text, remedy: None, since: Instant::now() });
        if self.0.len() > Self::MAX_COUNT {
            self.0.remove(0);
        }
    }
}

pub fn show(app: &mut App, ui: &mut Ui, max_width: f32) {
    let mut remedy = None;
    app.notices.0.retain_mut(|notice| {
        let mut stays = true;
        if notice.severity == Severity::Info {
            let Some(left) = Notices::INFO_TIME.checked_sub(notice.since.elapsed()) else { return false };
            ui.ctx().request_repaint_after(left);
        }
        widgets::pill(ui, &notice.text, |ui| {
            let (icon, colour) = match notice.severity {
                Severity::Info => (Icon::Info, style::accent(ui)),
                Severity::Warning => (Icon::TriangleAlert, ui.visuals().warn_fg_color),
                Severity::Error => (Icon::CircleAlert, ui.visuals().error_fg_color),
            };
            ui.label(style::icon(icon).color(colour));
            let room = max_width.min(640.0) - if notice.remedy.is_some() { 290.0 } else { 100.0 };
            widgets::wrapped(ui, &notice.text, room);
            if notice.remedy.as_ref().is_some_and(|(label, _)| ui.button(label).clicked()) {
                (remedy, stays) = (notice.remedy.take(), false);
            }
            stays &= !widgets::small_icon_button(ui, Icon::X, "Dismiss").clicked();
        });
        stays
    });
    if let Some((_, remedy)) = remedy {
        remedy(app);
    }
}
