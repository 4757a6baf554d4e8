//! The timeline, drawn as its population graph with a mark at each edit.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2,
};
use life_core::{BigUint, Generation};
use life_explorer::{Chapter, Entry, Sample};
use life_host::words::{clipped, counted, shortened};

use crate::state::{Intent, Intents, Workbench};
use crate::widgets::style;

/// Between generations and places along the bar.
struct Axis<'a> {
    rect: Rect,
    start: &'a Generation,
    span: Generation,
}

impl Axis<'_> {
    fn x_of(&self, generation: &Generation) -> f32 {
        self.rect.left()
            + self.rect.width() * ((generation - self.start).to_f64() / self.span.to_f64().max(1.0)).min(1.0) as f32
    }

    fn generation_at(&self, x: f32) -> Generation {
        const STEPS: u32 = 1 << 16;
        let step = (((x - self.rect.left()) / self.rect.width().max(1.0)).clamp(0.0, 1.0) * STEPS as f32) as u32;
        self.start + &((self.span.as_big() * step + STEPS / 2) / STEPS).into()
    }
}

pub fn show(ui: &mut Ui, bench: &Workbench, intents: &mut Intents, size: Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let snapshot = &bench.tab().snapshot;
    response.widget_info(|| WidgetInfo::slider(true, snapshot.generation().to_f64(), "Timeline"));
    let mut chapters: Vec<&Entry> = snapshot.history.timeline(snapshot.timeline_end).collect();
    chapters.reverse();
    let (start, end) = (chapters[0].chapter.start(), &snapshot.history[snapshot.timeline_end].furthest);
    let axis = Axis { rect: rect.shrink2(Vec2::new(6.0, 4.0)), start, span: end - start };
    let (painter, accent) = (ui.painter_at(rect), style::accent(ui));
    painter.rect_filled(rect, 6, ui.visuals().extreme_bg_color);
    if axis.span.is_zero() {
        let font = eframe::egui::TextStyle::Small.resolve(ui.style());
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Population over time",
            font,
            ui.visuals().weak_text_color(),
        );
        return;
    }

    let samples = samples_along(&chapters);
    let range = population_range(&samples);
    let line = graph(&samples, &axis, &range);
    let mut area = Mesh::default();
    for (number, point) in (0u32..).zip(&line) {
        area.colored_vertex(*point, accent.gamma_multiply(0.28));
        area.colored_vertex(pos2(point.x, rect.bottom()), accent.gamma_multiply(0.04));
        if let Some(before) = number.checked_sub(1).map(|before| 2 * before) {
            area.add_triangle(before, before + 1, before + 2);
            area.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    // Filled, a level line would look like a progress bar.
    if range.start() != range.end() {
        painter.add(area);
    }
    painter.add(Shape::line(line, Stroke::new(1.2, accent)));
    let edits: Vec<&Chapter> = chapters[1..].iter().map(|entry| &*entry.chapter).collect();
    let mut marks: Vec<f32> = edits.iter().map(|edit| axis.x_of(edit.start()).round()).collect();
    marks.dedup();
    marks.into_iter().for_each(|x| mark_edit(&painter, rect, x, ui.visuals().warn_fg_color));
    scale(ui, &painter, rect, &range, end);
    let marker = |x: f32, width: f32, colour: Color32| _ = painter.vline(x, rect.y_range(), Stroke::new(width, colour));
    marker(axis.x_of(snapshot.generation()), 2.0, ui.visuals().strong_text_color());

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    // A click goes to an edit under the pointer, or else to a sample, since only there the population is known.
    let exact = axis.generation_at(pointer.x);
    let distance = |generation: &Generation| (axis.x_of(generation) - pointer.x).abs();
    let nearest = |generations: &mut dyn Iterator<Item = &Generation>| {
        let nearest = generations.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(nearest) < 4.0 && exact != *start && exact != *end).then(|| nearest.clone())
    };
    let generation = nearest(&mut edits.iter().map(|edit| edit.start()))
        .or_else(|| nearest(&mut samples.iter().map(|sample| &sample.generation)))
        .unwrap_or(exact.clone());
    let sample = samples.iter().rfind(|sample| sample.generation == generation);
    marker(axis.x_of(&generation), 1.0, ui.visuals().weak_text_color());
    if response.clicked()
        || (response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.any_pressed() || input.pointer.delta() != Vec2::ZERO))
    {
        intents.push(Intent::GoToGeneration(generation.clone()));
    }
    let population = sample.map_or(String::new(), |sample| format!("\nPopulation {}", shortened(&sample.population)));
    let edit = match edits.iter().filter(|edit| *edit.start() == generation).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!("\n{}", clipped(&only.title, 60)),
        [ref earlier @ .., last] => format!("\n{}, after {}", clipped(&last.title, 60), counted(earlier.len(), "edit")),
    };
    response.on_hover_text_at_pointer(format!("Generation {}{population}{edit}", shortened(&generation)));
}

/// The samples of each chapter up to the edit that ends its part of the timeline.
fn samples_along<'a>(chapters: &[&'a Entry]) -> Vec<&'a Sample> {
    let part = |(at, entry): (usize, &&'a Entry)| {
        let end = chapters.get(at + 1).map_or(&entry.furthest, |next| next.chapter.start());
        entry.graph.samples().iter().take_while(move |sample| sample.generation <= *end)
    };
    chapters.iter().enumerate().flat_map(part).collect()
}

fn mark_edit(painter: &Painter, rect: Rect, x: f32, colour: Color32) {
    painter.vline(x, rect.y_range(), Stroke::new(1.0, colour.gamma_multiply(0.45)));
    let corners = vec![pos2(x - 4.0, rect.top()), pos2(x + 4.0, rect.top()), pos2(x, rect.top() + 6.0)];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

fn population_range(samples: &[&Sample]) -> RangeInclusive<BigUint> {
    let populations = || samples.iter().map(|sample| &sample.population);
    populations().min().cloned().unwrap_or_default()..=populations().max().cloned().unwrap_or_default()
}

/// The populations at the top and at the bottom, and the last generation.
fn scale(ui: &Ui, painter: &Painter, rect: Rect, range: &RangeInclusive<BigUint>, last: &Generation) {
    let label = |corner: Align2, text: String| {
        let galley = painter.layout_no_wrap(text, FontId::proportional(10.5), ui.visuals().weak_text_color());
        let place = corner.align_size_within_rect(galley.size(), rect.shrink2(Vec2::new(10.0, 1.0)));
        painter.rect_filled(place.expand2(Vec2::new(5.0, 0.0)), 3, ui.visuals().extreme_bg_color);
        painter.galley(place.min, galley, Color32::PLACEHOLDER);
    };
    label(Align2::LEFT_TOP, format!("{} cells", shortened(range.end())));
    if range.start() != range.end() {
        label(Align2::LEFT_BOTTOM, shortened(range.start()));
    }
    label(Align2::RIGHT_BOTTOM, format!("generation {}", shortened(last)));
}

/// At most one point for each pixel or so. A population that never changes runs through the middle, and
/// none touches an edge.
fn graph(samples: &[&Sample], axis: &Axis<'_>, range: &RangeInclusive<BigUint>) -> Vec<Pos2> {
    let span = range.end() - range.start();
    let point = |sample: &Sample| {
        let above_least = &sample.population - range.start();
        let thousandths =
            if span.bits() == 0 { 500 } else { 100 + u16::try_from(above_least * 700u16 / &span).unwrap_or(0) };
        pos2(axis.x_of(&sample.generation), axis.rect.bottom() - axis.rect.height() * f32::from(thousandths) / 1000.0)
    };
    let mut line: Vec<_> = samples.iter().copied().map(point).collect();
    line.dedup_by(|next, kept| next.x - kept.x < 1.5);
    line
}
