//! The window, used through its widgets as a person would, without a display.

mod basics;
mod building;
mod faults;
mod finding;
mod large_builds;
mod losses;
mod messages;
mod platforms;
mod rough_use;
mod rules;
mod scripts;
mod search;
mod studio;
mod surprises;
mod tabs;
mod timeline;
mod viewer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use life_core::{CatalogEntry, Document, Pattern, Point};
use tempfile::TempDir;

use crate::app::{App, Launch};
use crate::platform::Platform;
use crate::platform::desktop::Desktop;
use crate::state::{Intent, Tab, Workbench};

/// Only a deadlock takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Window {
    harness: Harness<'static, App>,
    folder: TempDir,
    /// What the window last put on the clipboard.
    clipboard: String,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    fn launch(launch: Launch) -> Self {
        Self::on(launch, |context| Arc::new(Desktop::without_dialogs(context)))
    }

    fn on(launch: Launch, platform: impl FnOnce(&egui::Context) -> Arc<dyn Platform>) -> Self {
        let harness = Harness::builder()
            .with_size([1280.0, 800.0])
            .build_eframe(|window| App::new(&window.egui_ctx, platform(&window.egui_ctx), launch));
        let mut window = Self { harness, folder: tempfile::tempdir().unwrap(), clipboard: String::new() };
        window.settle();
        window
    }

    fn new() -> Self {
        Self::launch(Launch::default())
    }

    fn showing(text: &str) -> Self {
        let mut window = Self::new();
        window.click("Hide the hint");
        window.drop_file("pattern.rle", text);
        window
    }

    fn bench(&self) -> &Workbench {
        &self.harness.state().bench
    }

    fn tab(&self) -> &Tab {
        self.bench().tab()
    }

    fn theme(&self) -> life_core::Theme {
        crate::views::theme(&self.harness.ctx, self.bench())
    }

    /// Bypasses the widgets.
    fn ask(&mut self, intent: Intent) {
        self.harness.state_mut().apply([intent]);
    }

    fn cells(&self) -> Pattern {
        self.tab().cells().clone()
    }

    fn generation(&self) -> u64 {
        self.tab().snapshot.generation().to_u64().unwrap_or(u64::MAX)
    }

    fn frame(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text.clone();
            }
        }
    }

    fn wait_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        self.frame();
        while !condition(self) {
            assert!(Instant::now() < deadline, "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    /// Waits until everything that was asked for is on show. Playing goes on.
    fn settle(&mut self) {
        self.wait_until("the window to settle", |window| {
            let tab = window.tab();
            tab.player.is_reflected_in(&tab.snapshot) && !tab.snapshot.is_travelling && window.bench().tasks.is_idle()
        });
        self.frame();
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    fn press_ctrl(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
    }

    /// Types into the open dialog's text box, and presses Enter.
    fn answer(&mut self, text: &str) {
        self.settle();
        self.type_text(text);
        self.key(Key::Enter);
    }

    fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    fn open_preset(&mut self, name: &str) {
        self.fill("Search patterns", name);
        self.click(name);
    }

    fn play_at_top_speed(&mut self) {
        let slider = self.harness.get_by_label("Speed").rect();
        self.drag(&[slider.center(), slider.right_center() + vec2(30.0, 0.0)], Modifiers::NONE);
        self.click("Play");
    }

    fn wait_for_stop(&mut self) {
        self.wait_until("the play to stop", |window| !window.tab().snapshot.is_playing);
        self.settle();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn drop_file(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.settle();
    }

    fn save_as(&mut self, name: &str) {
        self.click("Save as…");
        self.answer(self.path(name).to_str().unwrap());
    }

    /// The middle of a cell on the screen.
    fn at(&self, x: i64, y: i64) -> Pos2 {
        let viewport = &self.tab().camera.viewport;
        let ([x, y], half) = (viewport.pixel_at(&Point::new(x, y)), viewport.scale().cell_pixels() as f32 / 2.0);
        self.harness.get_by_label("Universe").rect().min + vec2(x as f32 + half, y as f32 + half)
    }

    fn button(&mut self, pos: Pos2, pressed: bool, modifiers: Modifiers) {
        self.harness.event_modifiers(
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers },
            modifiers,
        );
        self.frame();
    }

    fn move_to(&mut self, position: Pos2) {
        self.harness.hover_at(position);
        self.frame();
    }

    fn drag(&mut self, way: &[Pos2], modifiers: Modifiers) {
        self.move_to(way[0]);
        self.button(way[0], true, modifiers);
        way[1..].iter().for_each(|&position| self.move_to(position));
        self.button(way[way.len() - 1], false, modifiers);
        self.settle();
    }

    fn drag_over(&mut self, cells: &[(i64, i64)], modifiers: Modifiers) {
        self.drag(&cells.iter().map(|&(x, y)| self.at(x, y)).collect::<Vec<_>>(), modifiers);
    }
}

fn cells(text: &str) -> Pattern {
    text.parse::<Document>().unwrap().pattern
}

fn preset(name: &str) -> Document {
    CatalogEntry::find(name).unwrap().document()
}

fn evolved(document: &Document, generations: u64) -> Pattern {
    let mut universe = document.universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

const GLIDER: &str = "bo$2bo$3o!";
