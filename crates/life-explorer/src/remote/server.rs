//! A worker's end of its connection to the page.

use std::any::type_name;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use life_core::{Cancel, Census, Search};
use rustc_hash::FxHashMap;
use serde::Serialize;
use web_time::Instant;

use super::link::{Link, Message};
use super::messages::{File, News, Order};
use super::update::Update;
use crate::autosave::{Autosave, Restored, State, TabId, TabState};
use crate::searcher::REPORT_INTERVAL;
use crate::task::Task;
use crate::{Player, Snapshot, Workspace};

/// A kind of task that a worker can be asked for.
pub struct TaskKind(&'static str, fn(&mut Server, Message));

impl TaskKind {
    pub fn of<T: Task>() -> Self {
        Self(type_name::<T>(), |server, mut message| {
            let mut report = |output: T::Output| server.send(&(News::Output, Ok::<_, String>(output)));
            let output = message.take::<T>().run_reporting(&Cancel::new(), &mut report);
            server.send_files();
            server.send(&(News::Output, output.map_err(|error| format!("{error:#}"))));
        })
    }
}

pub struct Server {
    link: Link,
    post: Box<dyn FnMut(Vec<u8>)>,
    /// Returns the files that have changed since its last call.
    changed_files: fn() -> Vec<File>,
    task_kinds: Vec<TaskKind>,
    autosave: Option<Autosave>,
    /// The workspaces whose tabs the page has yet to start.
    restored: FxHashMap<TabId, Workspace>,
    tabs: FxHashMap<TabId, Tab>,
    /// Sending snapshots may take only a share of the time.
    next_update: Instant,
}

struct Tab {
    player: Player,
    sent: Option<Arc<Snapshot>>,
    /// Whether the window has yet to take what was sent.
    is_untaken: bool,
}

impl Server {
    pub fn new(
        post: impl FnMut(Vec<u8>) + 'static,
        changed_files: fn() -> Vec<File>,
        task_kinds: Vec<TaskKind>,
    ) -> Self {
        let (restored, tabs) = Default::default();
        let (link, next_update) = (Link::default(), Instant::now());
        Self { link, post: Box::new(post), changed_files, task_kinds, autosave: None, restored, tabs, next_update }
    }

    fn send(&mut self, news: &impl Serialize) {
        self.link.send(news);
        std::iter::from_fn(|| self.link.next_frame()).for_each(&mut self.post);
    }

    fn send_files(&mut self) {
        let files = (self.changed_files)();
        if !files.is_empty() {
            self.send(&News::Files(files));
        }
    }

    /// Files from the page are no changes to send back.
    fn take_files(&self, files: &[File]) {
        files.iter().for_each(|file| _ = file.apply());
        (self.changed_files)();
    }

    /// A task is done when this returns, and a search goes on until the worker is ended.
    pub fn receive(&mut self, frame: Vec<u8>) {
        let Some(mut message) = self.link.receive(frame) else { return };
        match message.take() {
            Order::Serve(folder, files) => {
                self.take_files(&files);
                self.restore(&folder);
            }
            Order::Run(name, files) => {
                self.take_files(&files);
                let TaskKind(_, run) =
                    *self.task_kinds.iter().find(|kind| kind.0 == name).expect("every task is listed");
                run(self, message);
            }
            Order::Search(series, soups, settings) => match Search::new(series, soups, settings) {
                Ok(search) => self.search(search),
                Err(error) => self.send(&(News::Output, Err::<Census, _>(error.to_string()))),
            },
            Order::Start(id, document, settings) => {
                let workspace =
                    self.restored.remove(&id).unwrap_or_else(|| Workspace::new(document.unwrap_or_default()));
                let player = Player::start(workspace, settings, Arc::new(|| {}));
                self.tabs.insert(id, Tab { player, sent: None, is_untaken: false });
            }
            Order::Command(id, command) => _ = self.tabs.get_mut(&id).map(|tab| tab.player.send(command)),
            Order::Taken(id) => _ = self.tabs.get_mut(&id).map(|tab| tab.is_untaken = false),
            Order::Close(id) => _ = self.tabs.remove(&id),
            Order::Save(preferences, setups, active) => {
                let tab = |(id, setup)| Some(TabState { id, snapshot: self.tabs.get(&id)?.player.snapshot(), setup });
                let state =
                    State { preferences: *preferences, tabs: setups.into_iter().filter_map(tab).collect(), active };
                self.autosave.as_ref().inspect(|autosave| autosave.save_soon(state));
            }
        }
    }

    fn restore(&mut self, folder: &Path) {
        let (autosave, Restored { preferences, tabs: works, active, errors }) = Autosave::open(folder, Arc::new(|| {}));
        let tabs = works
            .iter()
            .map(|work| (Update::between(None, &Snapshot::of(&work.workspace)), work.setup.clone()))
            .collect();
        self.send(&News::Restored { preferences: Box::new(preferences), tabs, active, errors });
        self.restored = (0..).map(TabId).zip(works.into_iter().map(|work| work.workspace)).collect();
        self.autosave = autosave;
    }

    fn search(&mut self, mut search: Search) {
        let mut is_done = false;
        while !is_done {
            is_done = search.work(REPORT_INTERVAL, &Cancel::new());
            self.send(&(News::Output, Ok::<_, String>(search.census())));
        }
    }

    /// Sends what the jobs have brought. If a snapshot has to wait, returns for how long.
    pub fn publish(&mut self) -> Option<Duration> {
        /// The computing gets this many times the time that sending takes.
        const COMPUTING_SHARE: u32 = 5;

        self.send_files();
        let failures: Vec<_> = self.autosave.iter().flat_map(Autosave::failures).collect();
        failures.into_iter().for_each(|failure| self.send(&News::AutosaveFailure(failure)));
        let (began, mut wait, mut updates) = (Instant::now(), None, Vec::new());
        for (&id, tab) in self.tabs.iter_mut().filter(|(_, tab)| !tab.is_untaken) {
            let (now, sent) = (tab.player.snapshot(), tab.sent.as_deref());
            if sent.is_some_and(|sent| std::ptr::eq(sent, &*now)) {
                continue;
            }
            if began < self.next_update && sent.is_some_and(|sent| sent.commands_done == now.commands_done) {
                wait = Some(self.next_update - began);
                continue;
            }
            let replies = tab.player.replies().into_iter().map(|reply| reply.map_err(|error| format!("{error:#}")));
            updates.push(News::Tab(id, Box::new(Update::between(sent, &now)), replies.collect()));
            (tab.sent, tab.is_untaken) = (Some(now), true);
        }
        for update in updates {
            self.send(&update);
            self.next_update = Instant::now() + COMPUTING_SHARE * began.elapsed();
        }
        wait
    }
}
