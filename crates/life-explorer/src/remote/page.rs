//! The page's end of the connections to its workers.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow};
use life_core::{EngineSettings, SoupSeries};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::link::{Link, Message};
use super::messages::{File, News, Order};
use super::update::Update;
use crate::autosave::{Restored, State, TabId, Work};
use crate::player::Connection;
use crate::task::Task;
use crate::{Command, Reply, Settings, Snapshot, Workspace};

/// The channel to the worker that has the players.
const PLAYERS: u32 = 0;

#[derive(Default)]
struct Page {
    /// 0 until the page is connected.
    cores: usize,
    channels: BTreeMap<u32, Worker>,
    channels_opened: u32,
    /// The channels whose workers have yet to be ended.
    closed: Vec<u32>,
    tabs: FxHashMap<TabId, Tab>,
    restored: Option<(Restored, Receiver<Option<String>>)>,
    restored_tabs: u64,
    report_failure: Option<Sender<Option<String>>>,
}

#[derive(Default)]
struct Worker {
    link: Link,
    /// An error says why the worker has ended.
    outputs: VecDeque<Result<Message>>,
}

struct Tab {
    latest: Arc<Snapshot>,
    replies: Vec<Result<Reply>>,
    /// Whether the window has yet to ask for `latest`.
    is_untaken: bool,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

impl Page {
    fn open(&mut self, first: &impl Serialize) -> u32 {
        self.channels.entry(self.channels_opened).or_default().link.send(first);
        self.channels_opened += 1;
        self.channels_opened - 1
    }

    fn order(&mut self, order: &Order) {
        self.channels.entry(PLAYERS).or_default().link.send(order);
    }

    fn take_in(&mut self, channel: u32, mut message: Message) {
        match message.take() {
            News::Restored { preferences, tabs, active, errors } => {
                let work = |(update, setup)| Work {
                    workspace: Workspace::holding(Update::applied_to(update, None).contents),
                    setup,
                };
                let restored =
                    Restored { preferences: *preferences, tabs: tabs.into_iter().map(work).collect(), active, errors };
                let (report_failure, failures) = mpsc::channel();
                (self.restored_tabs, self.report_failure) = (restored.tabs.len() as u64, Some(report_failure));
                self.restored = Some((restored, failures));
            }
            News::Tab(id, update, replies) => {
                let Some(tab) = self.tabs.get_mut(&id) else { return };
                (tab.latest, tab.is_untaken) = (Arc::new(update.applied_to(Some(&tab.latest))), true);
                tab.replies.extend(replies.into_iter().map(|reply| reply.map_err(anyhow::Error::msg)));
            }
            News::AutosaveFailure(failure) => _ = self.report_failure.as_ref().map(|report| report.send(failure)),
            // The page's store is in memory, and reports its own failures.
            News::Files(files) => files.iter().for_each(|file| _ = file.apply()),
            News::Output => self.channels.entry(channel).or_default().outputs.push_back(Ok(message)),
        }
    }
}

/// From now on, players, tasks and searches run in workers. The window can start once [`has_restored`] says so.
pub fn connect(data_folder: &Path, cores: usize) {
    PAGE.with_borrow_mut(|page| {
        page.cores = cores.max(1);
        page.open(&Order::Serve(data_folder.into(), File::all_in(data_folder, true)));
    });
}

pub fn has_restored() -> bool {
    PAGE.with_borrow(|page| page.report_failure.is_some())
}

/// The next frame to carry, and its channel. A new channel needs a new worker. Without a frame, the worker is to be ended.
pub fn next_frame() -> Option<(u32, Option<Vec<u8>>)> {
    PAGE.with_borrow_mut(|page| match page.closed.pop() {
        Some(channel) => Some((channel, None)),
        None => {
            page.channels.iter_mut().find_map(|(&channel, worker)| Some((channel, Some(worker.link.next_frame()?))))
        }
    })
}

/// Takes a frame from a worker, and says whether the window has something new to show.
pub fn receive(channel: u32, frame: Vec<u8>) -> bool {
    PAGE.with_borrow_mut(|page| {
        let Some(message) = page.channels.get_mut(&channel).and_then(|worker| worker.link.receive(frame)) else {
            return false;
        };
        page.take_in(channel, message);
        true
    })
}

/// The worker of a task or a search has ended by itself.
pub fn fail(channel: u32, cause: &str) {
    PAGE.with_borrow_mut(|page| {
        page.channels.get_mut(&channel).map(|worker| worker.outputs.push_back(Err(anyhow!("{cause}"))))
    });
}

pub(crate) fn cores() -> usize {
    PAGE.with_borrow(|page| page.cores)
}

/// On a desktop this is a constant, so that no code is compiled there to encode messages.
#[inline(always)]
pub(crate) fn is_page() -> bool {
    cfg!(any(target_family = "wasm", test)) && cores() > 0
}

/// The saved work, and where the autosave's failures will arrive.
pub(crate) fn take_restored() -> Option<(Restored, Receiver<Option<String>>)> {
    PAGE.with_borrow_mut(|page| page.restored.take())
}

/// The worker saves its own snapshots.
pub(crate) fn save_soon(State { preferences, tabs, active }: State) {
    let setups = tabs.into_iter().map(|tab| (tab.id, tab.setup)).collect();
    PAGE.with_borrow_mut(|page| page.order(&Order::Save(Box::new(preferences), setups, active)));
}

/// A player in the worker.
pub(crate) struct RemoteTab(TabId);

impl RemoteTab {
    /// The worker has its own copy of a restored workspace. Of any other workspace the worker gets only the
    /// document, so that workspace must have no history yet.
    pub fn start(id: TabId, workspace: &Workspace, settings: Settings) -> Self {
        PAGE.with_borrow_mut(|page| {
            page.order(&Order::Start(
                id,
                (id.0 >= page.restored_tabs).then(|| workspace.contents.document()),
                settings,
            ));
            page.tabs
                .insert(id, Tab { latest: Arc::new(Snapshot::of(workspace)), replies: Vec::new(), is_untaken: false });
        });
        Self(id)
    }
}

impl Connection for RemoteTab {
    fn send(&self, command: Command) {
        PAGE.with_borrow_mut(|page| page.order(&Order::Command(self.0, command)));
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        PAGE.with_borrow_mut(|page| {
            if page.tabs.get_mut(&self.0).is_some_and(|tab| std::mem::take(&mut tab.is_untaken)) {
                page.order(&Order::Taken(self.0));
            }
            page.tabs[&self.0].latest.clone()
        })
    }

    fn replies(&self) -> Vec<Result<Reply>> {
        PAGE.with_borrow_mut(|page| {
            page.tabs.get_mut(&self.0).map(|tab| std::mem::take(&mut tab.replies)).unwrap_or_default()
        })
    }
}

impl Drop for RemoteTab {
    fn drop(&mut self) {
        PAGE.with_borrow_mut(|page| {
            page.tabs.remove(&self.0);
            page.order(&Order::Close(self.0));
        });
    }
}

/// A worker with one job. Dropping the channel ends the worker.
pub(crate) struct Channel(u32);

impl Channel {
    pub fn run<T: Task>(task: &T) -> Self {
        let files = task.folders().iter().flat_map(|folder| File::all_in(folder, false)).collect();
        Self(PAGE.with_borrow_mut(|page| page.open(&(Order::Run(type_name::<T>().into(), files), task))))
    }

    /// Its outputs are the censuses of all its soups so far.
    pub fn search(series: SoupSeries, soups: Range<u64>, settings: EngineSettings) -> Self {
        Self(PAGE.with_borrow_mut(|page| page.open(&Order::Search(series, soups, settings))))
    }

    /// The next output, if one has come.
    pub fn take<T: DeserializeOwned>(&self) -> Option<Result<T>> {
        let output = PAGE.with_borrow_mut(|page| page.channels.get_mut(&self.0)?.outputs.pop_front())?;
        Some(output.and_then(|mut message| message.take::<Result<T, String>>().map_err(anyhow::Error::msg)))
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        PAGE.with_borrow_mut(|page| {
            page.channels.remove(&self.0);
            page.closed.push(self.0);
        });
    }
}
