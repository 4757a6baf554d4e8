//! A job that analyses the chapter on show: it finds when the chapter settles, and computes populations for the graph.
//!
//! The job gets a short head start on a new chapter, and after that a tenth of the time that is spent playing. So it
//! never slows the engines much, and a paused program is idle.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use life_core::{Analysis, Cancel, Document, EngineSettings, Generation, Investigation, Obstacle, Pattern, Universe};
use web_time::Instant;

use crate::history::{ChapterId, Sample};
use crate::job::{self, Job, Next};
use crate::workspace::Workspace;

pub(super) const HEAD_START: Duration = Duration::from_millis(300);
const SHARE_OF_PLAY: f64 = 0.1;
/// Without playing, the lookahead goes at most so many generations ahead. Identify goes at least as far.
pub const LOOK_AHEAD: u64 = 100_000;
const GRAPH_TIME: Duration = Duration::from_secs(2);

/// Hands a finding to the worker.
pub(super) type Report = Arc<dyn Fn(Finding) + Send + Sync>;

pub(super) struct Finding {
    pub content: Content,
    /// Cancelled once the lookahead has been dropped. The finding is then about a chapter that is no longer on show.
    pub is_stale: Cancel,
}

pub(super) enum Content {
    Analysis(Analysis),
    /// The time of `HEAD_START` has been spent without finding out whether the chapter settles.
    NothingYet,
    Populations(Vec<Sample>),
    /// The chapter's first cells could not be computed again.
    Failure(anyhow::Error),
}

enum Request {
    /// Playing has reached these cells at this generation. The duration is the playing time since the last such
    /// request.
    Played(Pattern, Generation, Duration),
    Identify(Generation, Cancel),
    /// Asks for populations for the graph: the last generation to sample, and the generations between samples.
    Graph(Generation, Generation, Cancel),
}

/// The handle of the job that analyses one chapter. Dropping the handle ends the job.
pub(super) struct Lookahead {
    pub chapter: ChapterId,
    /// The furthest generation for which the graph has been checked for gaps.
    pub graphed: Option<Generation>,
    requests: Sender<Request>,
    /// Cancelled when the lookahead is dropped.
    end: Cancel,
    identifying: Option<Cancel>,
    graphing: Cancel,
}

impl Lookahead {
    /// Starts the job. `opening` is a workspace at the chapter's first cells, or with a route to them. Pass
    /// `investigate` as false if it is already known how the chapter settles.
    pub fn start(mut opening: Workspace, investigate: bool, settings: EngineSettings, findings: Report) -> Self {
        let (requests, inbox) = mpsc::channel();
        let (end, chapter) = (Cancel::new(), opening.contents.position.chapter);
        opening.set_limits(settings.with_threads(1), 0);
        let watcher = Watcher {
            opening: Document::default(),
            replay: Some(Replay { workspace: opening, seconds: HEAD_START.as_secs_f64(), requests: Vec::new() }),
            settings,
            findings,
            end: end.clone(),
            is_unknown: investigate,
            has_head_start: investigate,
            search: None,
            identifying: None,
            graphing: None,
        };
        job::start("lookahead", watcher, inbox);
        Self { chapter, graphed: None, requests, end, identifying: None, graphing: Cancel::new() }
    }

    pub fn played(&self, cells: &Pattern, generation: &Generation, time: Duration) {
        self.graphing.cancel();
        self.requests.send(Request::Played(cells.clone(), generation.clone(), time)).ok();
    }

    pub fn identify(&mut self, limit: Generation) {
        self.stop_identifying();
        self.graphing.cancel();
        self.graphed = None;
        let cancel = self.identifying.insert(Cancel::new()).clone();
        self.requests.send(Request::Identify(limit, cancel)).ok();
    }

    pub fn is_identifying(&self) -> bool {
        self.identifying.is_some()
    }

    pub fn stop_identifying(&mut self) {
        if let Some(cancel) = self.identifying.take() {
            cancel.cancel();
        }
    }

    pub fn graph(&mut self, end: Generation, spacing: Generation) {
        std::mem::take(&mut self.graphing).cancel();
        self.requests.send(Request::Graph(end, spacing, self.graphing.clone())).ok();
    }
}

impl Drop for Lookahead {
    fn drop(&mut self) {
        self.stop_identifying();
        self.graphing.cancel();
        self.end.cancel();
    }
}

struct Watcher {
    /// The chapter's first cells, once `replay` has ended.
    opening: Document,
    replay: Option<Replay>,
    settings: EngineSettings,
    findings: Report,
    end: Cancel,
    /// Whether it is still unknown what the chapter becomes.
    is_unknown: bool,
    has_head_start: bool,
    search: Option<Search>,
    identifying: Option<(Investigation, Generation, Cancel)>,
    graphing: Option<Graphing>,
}

/// The state of recomputing the chapter's first cells. After a restart that may take as long as the whole run before
/// the chapter.
struct Replay {
    workspace: Workspace,
    /// The seconds that may still be spent. The budget is ignored while Identify is waiting.
    seconds: f64,
    /// The requests that wait for the first cells.
    requests: Vec<Request>,
}

struct Graphing {
    universe: Universe,
    samples: Vec<Sample>,
    next: Generation,
    end: Generation,
    spacing: Generation,
    cancel: Cancel,
}

impl Graphing {
    /// Computes towards the next sample. Returns true when the graph is finished, has failed or is cancelled.
    fn work(&mut self, slice: Duration) -> bool {
        match self.universe.advance_towards(&self.next, slice, &self.cancel) {
            Ok(true) => {
                self.samples
                    .push(Sample { generation: self.next.clone(), population: self.universe.pattern().population() });
                self.next += &self.spacing;
            }
            Ok(false) => {}
            Err(_) => return true,
        }
        self.next > self.end || self.cancel.is_cancelled()
    }
}

/// An investigation with a time budget, which playing adds to.
struct Search {
    investigation: Investigation,
    /// The seconds that may still be spent. A slow examination can take the budget below zero.
    budget: f64,
    /// Whether the investigation stands at a generation that waits to be examined.
    is_due: bool,
    horizon: Generation,
    offered: Option<(Pattern, Generation)>,
}

enum Progress {
    Waiting,
    Working,
    Done(Box<Analysis>),
}

impl Search {
    fn offer(&mut self, cells: Pattern, generation: Generation, time: Duration, start: &Generation) {
        /// Cells this far into a chapter are not examined: searching back for the settling generation costs more than
        /// it saves.
        const LATEST_USEFUL: u64 = 1 << 32;
        let age = &generation - start;
        self.budget = (self.budget + SHARE_OF_PLAY * time.as_secs_f64()).min(1.0);
        self.horizon = self.horizon.clone().max(&generation + &age);
        if age < LATEST_USEFUL.into() {
            self.offered = Some((cells, generation));
        }
    }

    fn work(&mut self, cancel: &Cancel) -> Progress {
        const SLICE: Duration = Duration::from_millis(10);
        /// In seconds. An examination that takes less than this is made even when the budget is used up.
        const MIN_BUDGET: f64 = 0.001;
        /// The most seconds by which the budget can go below zero, so that one slow examination does not delay the next
        /// for minutes.
        const MAX_OVERRUN: f64 = 4.0;
        let began = Instant::now();
        if let Some((cells, generation)) = self.offered.take() {
            self.is_due |= self.investigation.skip_to(&cells, &generation);
        }
        if self.is_due && self.budget.max(MIN_BUDGET) >= self.investigation.examination_time().as_secs_f64() {
            self.is_due = false;
            if let Some(analysis) = self.investigation.examine(cancel) {
                return Progress::Done(Box::new(analysis));
            }
        } else if self.is_due || self.budget <= 0.0 || *self.investigation.generation() > self.horizon {
            return Progress::Waiting;
        } else if let Some(is_due) = self.investigation.advance(SLICE, cancel) {
            self.is_due = is_due;
        } else {
            return Progress::Waiting;
        }
        self.budget = (self.budget - began.elapsed().as_secs_f64()).max(-MAX_OVERRUN);
        Progress::Working
    }
}

impl Watcher {
    /// The engine settings for work that the user has not asked for: one thread, and `quarters` quarters of the
    /// lookahead's memory.
    fn in_background(&self, quarters: usize) -> EngineSettings {
        self.settings.with_threads(1).with_max_memory(self.settings.max_memory() / 4 * quarters)
    }

    fn new_search(&self) -> Search {
        let mut investigation = Investigation::new(&self.opening, self.in_background(3));
        // A large pattern gets no head start, because playing it needs every core.
        let is_small = investigation.examination_time() < HEAD_START / 10;
        let budget = if is_small { HEAD_START.as_secs_f64() } else { 0.0 };
        let horizon = &self.opening.generation + LOOK_AHEAD;
        Search { investigation, budget, is_due: is_small, horizon, offered: None }
    }

    fn take(&mut self, request: Request) {
        match request {
            Request::Played(cells, generation, time) => {
                if let Some(search) = &mut self.search {
                    search.offer(cells, generation, time, &self.opening.generation);
                }
            }
            Request::Identify(limit, cancel) => {
                // Drop the background search, because Identify needs its memory.
                self.search = None;
                self.identifying = Some((Investigation::new(&self.opening, self.settings), limit, cancel));
            }
            Request::Graph(end, spacing, cancel) => {
                self.graphing = Some(Graphing {
                    universe: self.opening.clone().with_marks_apart().universe().with_settings(self.in_background(1)),
                    samples: Vec::new(),
                    next: self.opening.generation.clone(),
                    end,
                    spacing,
                    cancel: cancel.or_after(GRAPH_TIME),
                });
            }
        }
    }

    fn identified(&mut self, mut analysis: Analysis, cancel: &Cancel) {
        self.is_unknown &= analysis.settles_at.is_none();
        if analysis.obstacle == Some(Obstacle::OutOfMemory) {
            analysis.reason = Some("the search needs more memory than the settings allow".into());
        }
        if !cancel.is_cancelled() {
            self.report(Content::Analysis(analysis));
        }
    }

    fn search_on(&mut self) -> Next {
        if !self.is_unknown {
            return Next::OnMessage;
        }
        let mut search = self.search.take().unwrap_or_else(|| self.new_search());
        let next = match search.work(&self.end) {
            Progress::Working => Next::NOW,
            Progress::Waiting => Next::OnMessage,
            Progress::Done(analysis) => {
                self.is_unknown = false;
                self.report(Content::Analysis(*analysis));
                return Next::OnMessage;
            }
        };
        self.search = Some(search);
        if next == Next::OnMessage && std::mem::take(&mut self.has_head_start) {
            self.report(Content::NothingYet);
        }
        next
    }

    fn replay_on(
        &mut self,
        mut replay: Replay,
        requests: &mut dyn Iterator<Item = Request>,
        longest: Duration,
    ) -> Next {
        for request in requests {
            match request {
                Request::Played(.., time) => replay.seconds += SHARE_OF_PLAY * time.as_secs_f64(),
                _ => replay.requests.push(request),
            }
        }
        replay.requests.retain(|request| !matches!(request, Request::Identify(_, cancel) | Request::Graph(.., cancel) if cancel.is_cancelled()));
        let mut next = Next::OnMessage;
        if replay.seconds > 0.0 || replay.requests.iter().any(|request| matches!(request, Request::Identify(..))) {
            let began = Instant::now();
            match replay.workspace.work(longest.min(HEAD_START / 4), &self.end) {
                Ok(true) => {
                    self.opening = replay.workspace.contents.present;
                    replay.requests.into_iter().for_each(|request| self.take(request));
                    return Next::NOW;
                }
                Ok(false) => next = Next::NOW,
                Err(error) => self.report(Content::Failure(error)),
            }
            replay.seconds = (replay.seconds - began.elapsed().as_secs_f64()).max(0.0);
        }
        self.replay = Some(replay);
        next
    }

    fn report(&self, content: Content) {
        (self.findings)(Finding { content, is_stale: self.end.clone() });
    }
}

impl Job for Watcher {
    type Message = Request;

    fn turn(&mut self, requests: &mut dyn Iterator<Item = Request>, longest: Duration) -> Next {
        if self.end.is_cancelled() {
            return Next::Never;
        }
        if let Some(replay) = self.replay.take() {
            return self.replay_on(replay, requests, longest);
        }
        requests.for_each(|request| self.take(request));
        if let Some((mut investigation, limit, cancel)) = self.identifying.take() {
            match investigation.work_towards(&limit, longest, &cancel) {
                Some(analysis) => self.identified(analysis, &cancel),
                None => self.identifying = Some((investigation, limit, cancel)),
            }
        } else if let Some(mut graphing) = self.graphing.take() {
            if graphing.work(longest.min(GRAPH_TIME / 4)) {
                self.report(Content::Populations(graphing.samples));
            } else {
                self.graphing = Some(graphing);
            }
        } else {
            return self.search_on();
        }
        Next::NOW
    }
}
