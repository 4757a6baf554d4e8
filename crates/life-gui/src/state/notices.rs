//! Messages that appear over the canvas without blocking it.

use std::time::Duration;

use life_explorer::words::clipped;
use web_time::Instant;

use super::intent::Intent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// It goes away by itself.
    Info,
    /// What the user has asked for. It stays.
    Answer,
    Warning,
    Error,
}

pub struct Notice {
    pub severity: Severity,
    pub text: String,
    /// A button's label, and what it asks for.
    pub remedy: Option<(String, Intent)>,
    /// Whether it says that opening, saving or another task failed.
    is_failed_task: bool,
    since: Instant,
}

impl Notice {
    /// How long it takes to read one.
    const READING_TIME: Duration = Duration::from_secs(4);

    pub fn time_left(&self) -> Option<Duration> {
        (self.severity == Severity::Info).then(|| Self::READING_TIME.saturating_sub(self.since.elapsed()))
    }
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    const MAX_COUNT: usize = 3;

    pub fn all(&self) -> &[Notice] {
        &self.0
    }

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

    pub fn answer(&mut self, text: String) {
        self.0.retain(|notice| notice.severity != Severity::Answer);
        self.add(Severity::Answer, text);
    }

    pub fn failed_task(&mut self, text: String) {
        self.add(Severity::Error, text).is_failed_task = true;
    }

    /// For when the user tries another file.
    pub fn forget_failed_tasks(&mut self) {
        self.0.retain(|notice| !notice.is_failed_task);
    }

    /// Gives the latest notice a button.
    pub fn offer(&mut self, label: impl Into<String>, remedy: Intent) {
        if let Some(notice) = self.0.last_mut() {
            notice.remedy = Some((label.into(), remedy));
        }
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Notices go with the universe that they came up in, except errors that there has been no time to read.
    pub fn move_on(&mut self) {
        self.0.retain(|notice| notice.severity == Severity::Error && notice.since.elapsed() < Notice::READING_TIME);
    }

    fn add(&mut self, severity: Severity, text: String) -> &mut Notice {
        let text = clipped(&text, 400);
        self.dismiss(&text);
        if self.0.len() == Self::MAX_COUNT {
            self.0.remove(0);
        }
        self.0.push_mut(Notice { severity, text, remedy: None, is_failed_task: false, since: Instant::now() })
    }
}
