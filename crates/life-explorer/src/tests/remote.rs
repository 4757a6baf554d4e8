//! A page and its workers, with threads in place of a browser's workers.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use life_core::{Soup, transfer};

use super::*;
use crate::autosave::Autosave;
use crate::remote::{self, Server, TaskKind};
use crate::task::{Running, Task};

#[derive(serde::Serialize, serde::Deserialize)]
struct Advance(Document, u64);

impl Task for Advance {
    type Output = Pattern;

    fn run(self, _: &Cancel) -> anyhow::Result<Pattern> {
        anyhow::ensure!(self.1 > 0, "no generations");
        Ok(evolved(&self.0, self.1))
    }
}

/// The way to a worker, and the way back.
type Port = (Sender<Vec<u8>>, Receiver<Vec<u8>>);

#[derive(Default)]
struct Browser(HashMap<u32, Port>);

fn start_worker() -> Port {
    let ((to_worker, frames), (to_page, from_worker)) = (mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || {
        let mut server = Server::new(move |frame| _ = to_page.send(frame), Vec::new, vec![TaskKind::of::<Advance>()]);
        loop {
            match frames.recv_timeout(Duration::from_millis(1)) {
                Ok(frame) => server.receive(frame),
                Err(mpsc::RecvTimeoutError::Timeout) => _ = server.publish(),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    (to_worker, from_worker)
}

impl Browser {
    fn carry_until<T>(&mut self, mut outcome: impl FnMut() -> Option<T>) -> T {
        for _ in 0..100_000 {
            while let Some((channel, frame)) = remote::next_frame() {
                match frame {
                    Some(frame) => self.0.entry(channel).or_insert_with(start_worker).0.send(frame).unwrap(),
                    None => _ = self.0.remove(&channel),
                }
            }
            for (&channel, (_, frames)) in &self.0 {
                frames.try_iter().for_each(|frame| _ = remote::receive(channel, frame));
            }
            if let Some(outcome) = outcome() {
                return outcome;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("waited in vain");
    }

    fn call(&mut self, player: &mut Player, call: Call) -> Arc<Snapshot> {
        player.send(Command::call(call, &player.snapshot()));
        self.carry_until(|| {
            Some(player.snapshot()).filter(|snapshot| player.is_reflected_in(snapshot) && !snapshot.is_travelling)
        })
    }
}

#[test]
fn the_page_sees_what_the_workers_player_and_tasks_do() {
    let (folder, mut browser, wake) = (tempfile::tempdir().unwrap(), Browser::default(), Arc::new(|| {}));
    remote::connect(folder.path(), 2);
    browser.carry_until(|| remote::has_restored().then_some(()));
    assert_eq!(Autosave::open(folder.path(), wake.clone()).1.preferences, Preferences::default());

    let acorn = preset("acorn");
    let mut player =
        Player::for_tab(TabId(0), Workspace::new(acorn.clone()), Preferences::default().settings(), wake.clone());
    let first = browser.call(&mut player, Call::Advance(100.into()));
    assert_eq!(*first.cells(), evolved(&acorn, 100));
    browser.call(&mut player, Call::Select(rect((-99, -99), (99, 99))));
    let lifted = browser.call(&mut player, Call::Move(Move::Shift(Point::new(1, 0))));
    assert!(
        *lifted.cells() == first.cells().translated(&Point::new(1, 0))
            && Arc::ptr_eq(lifted.chapter(), first.chapter())
    );
    browser.call(&mut player, Call::Copy);
    assert!(
        matches!(&player.replies()[..], [Ok(Reply::Edited { .. }), Ok(Reply::Copied(copy))] if copy.pattern == *lifted.cells())
    );
    player.send(Command::Identify);
    let analysis = browser.carry_until(|| player.snapshot().settlement().map(|(analysis, _)| analysis.clone()));
    assert_eq!((&analysis.settles_at, analysis.census[0].name()), (&Some(5206.into()), Some("Blinker")));

    let mut run = |generations: u64| {
        let mut task = Running::task(Advance(acorn.clone(), generations), |cells| cells, wake.clone());
        browser.carry_until(|| task.poll()).map_err(|error| error.to_string())
    };
    assert_eq!([run(7), run(0)], [Ok(evolved(&acorn, 7)), Err("no generations".into())]);
    browser.carry_until(|| Some(()));
    assert_eq!(browser.0.len(), 1);
}

#[test]
fn a_pattern_comes_through_its_chunks_with_its_states_and_its_sharing() {
    let soup = Soup::new(1500, 1500, 40.0, 1).unwrap().pattern(&"//9".parse().unwrap());
    let far = Pattern::filled(&Rect::spanning(&Point::new(-3, 5), &Point::new(1i128 << 100, 1i128 << 90)));
    let mut assembler = transfer::Assembler::default();
    for (pattern, counts) in [(soup, 2..20), (far, 1..2), (Pattern::empty(), 1..2)] {
        let outcomes: Vec<_> = transfer::chunks(pattern.clone()).map(|chunk| assembler.add(&chunk)).collect();
        assert!(counts.contains(&outcomes.len()) && Vec::from_iter(outcomes.into_iter().flatten()) == [pattern]);
    }
}
