//! Messages that appear over the canvas without blocking it.

use std::time::Duration;

use life_explorer::TabId;
use life_host::words::clipped;
use web_time::Instant;

use super::intent::Intent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// A notice that disappears after a few seconds.
    Info,
    /// A result that the user has asked for. It does not time out.
    Answer,
    Warning,
    Error,
}

/// What a notice is about. That decides when it stops being true, and is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The universe on show. The notice goes when another universe or tab is shown.
    Universe,
    /// A command that failed, or an edit that is under way. The notice goes with the next command.
    Command,
    /// Opening, pasting or saving that failed. The notice goes when the user next tries one of those.
    Transfer,
    /// The file that a tab was opened from. The notice stays while other tabs are shown.
    File(TabId),
    /// The rule that a tab has, because its source names none. The notice goes when the user chooses a rule.
    AssumedRule(TabId),
    /// What an edit has dropped. The notice goes when another chapter is shown.
    Loss(TabId),
    /// The last message or the error of a script. The notice goes with the next such message, or the next script.
    Script,
    /// The autosave is failing. The notice goes when saving works again.
    Autosave,
    /// A problem in restoring saved work at start-up. Only the user removes the notice.
    Start,
}

impl Topic {
    /// The tab that the notice's button acts on, for topics where that may not be the tab on show.
    pub fn tab(self) -> Option<TabId> {
        match self {
            Self::File(tab) | Self::AssumedRule(tab) | Self::Loss(tab) => Some(tab),
            _ => None,
        }
    }
}

pub struct Notice {
    pub severity: Severity,
    pub topic: Topic,
    pub text: String,
    /// The label of a button on the notice, and the intent that the button sends.
    pub remedy: Option<(String, Intent)>,
    since: Instant,
}

impl Notice {
    /// How long an `Info` notice is shown.
    const READING_TIME: Duration = Duration::from_secs(4);

    pub fn time_left(&self) -> Option<Duration> {
        (self.severity == Severity::Info).then(|| Self::READING_TIME.saturating_sub(self.since.elapsed()))
    }
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// The oldest first.
    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    pub fn info(&mut self, text: impl Into<String>) {
        self.forget_info();
        self.add(Severity::Info, Topic::Universe, text.into());
    }

    pub fn warning(&mut self, topic: Topic, text: impl Into<String>) {
        self.add(Severity::Warning, topic, text.into());
    }

    pub fn error(&mut self, topic: Topic, text: impl Into<String>) {
        self.add(Severity::Error, topic, text.into());
    }

    pub fn answer(&mut self, text: String) {
        self.0.retain(|notice| notice.severity != Severity::Answer);
        self.add(Severity::Answer, Topic::Universe, text);
    }

    /// Shows why the autosave fails, or with `None` removes that error.
    pub fn set_autosave_failure(&mut self, failure: Option<String>) {
        self.forget(Topic::Autosave);
        if let Some(text) = failure {
            self.error(Topic::Autosave, text);
        }
    }

    /// Replaces the script's last message. An empty text only removes that message.
    pub fn set_script_message(&mut self, text: &str, is_error: bool) {
        self.forget(Topic::Script);
        if !text.is_empty() {
            self.add(if is_error { Severity::Warning } else { Severity::Answer }, Topic::Script, text.into());
        }
    }

    pub fn forget(&mut self, topic: Topic) {
        self.0.retain(|notice| notice.topic != topic);
    }

    /// Removes the notices about a tab. Call it when the tab is closed, or gets another universe.
    pub fn forget_tab(&mut self, tab: TabId) {
        self.0.retain(|notice| notice.topic.tab() != Some(tab));
    }

    pub fn forget_info(&mut self) {
        self.0.retain(|notice| notice.severity != Severity::Info);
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

    /// Removes the notices about the universe on show. Call it before another universe or tab is shown.
    pub fn leave_universe(&mut self) {
        self.0.retain(|notice| {
            !matches!(notice.topic, Topic::Universe | Topic::Command | Topic::Script | Topic::Loss(_))
        });
    }

    fn add(&mut self, severity: Severity, topic: Topic, text: String) {
        let text = clipped(&text, 400);
        self.dismiss(&text);
        self.0.push(Notice { severity, topic, text, remedy: None, since: Instant::now() });
    }
}
