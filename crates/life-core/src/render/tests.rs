//! Pixels against cells.

use proptest::prelude::*;

use super::*;
use crate::cancel::Cancel;
use crate::catalog::CatalogEntry;
use crate::document::Document;
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::{Rule, Tiling};
use crate::testing::document;
use crate::testing::{any_pattern, cells_of, seeded};

fn around(x: i64, y: i64) -> Rect {
    Rect::spanning(&Point::new(x, y), &Point::new(x, y))
}

fn picture(name: &str) -> Picture {
    Picture::new(CatalogEntry::find(name).unwrap().document())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_sample_is_the_state_or_the_count_of_its_cells(
        pattern in any_pattern(200),
        scale in prop_oneof![(1..9u32).prop_map(Scale::pixels), (1..5u32).prop_map(Scale::shrunk)],
        (x, y) in (-60..60i64, -60..60i64),
        size in prop::array::uniform2(1..70u32),
    ) {
        let viewport = Viewport::centred_on(&around(x, y), scale, size);
        let (raster, shrink) = (Raster::new(&pattern, &viewport), scale.shrink_exponent());
        let ((left, top), [columns, rows]) = (viewport.cell_at([0, 0]).to_i64().unwrap(), raster.size());
        let mut expected = vec![0u8; columns * rows];
        for ((x, y), state) in cells_of(&pattern) {
            let (column, row) = (((x - left) >> shrink) as usize, ((y - top) >> shrink) as usize);
            if column < columns && row < rows {
                expected[row * columns + column] = expected[row * columns + column].saturating_add(if shrink == 0 { state } else { 1 });
            }
        }
        prop_assert_eq!(raster.samples(), expected);
    }

    #[test]
    fn each_pixel_of_a_hexagon_shows_the_cell_that_a_click_there_hits(
        pattern in any_pattern(9),
        side in 1..14u32,
        (x, y) in (-60..60i64, -60..60i64),
        size in prop::array::uniform2(1..24u32),
    ) {
        let viewport = Viewport::centred_on(&around(x, y), Scale::pixels(side), size).with_tiling(Tiling::Hexagonal);
        let (raster, cells) = (Raster::new(&pattern, &viewport).as_hexagons(&viewport), cells_of(&pattern));
        for (at, &sample) in (0..).zip(raster.samples()) {
            let cell = viewport.cell_at([at % i64::from(size[0]), at / i64::from(size[0])]);
            let state = cells.get(&cell.to_i64().unwrap()).copied().unwrap_or(0);
            prop_assert!(viewport.cells().contains(&cell) && (sample == state || (sample == 0 && side >= 6)));
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer(pointer in prop::array::uniform2(0..300i64), steps in 1..12usize) {
        let mut viewport = Viewport::centred_on(&around(1 << 60, -77), Scale::pixels(1), [300, 300]);
        let cell = viewport.cell_at(pointer);
        for _ in 0..steps {
            viewport.zoom(viewport.scale().larger(), pointer);
            prop_assert_eq!(&viewport.cell_at(pointer), &cell);
        }
    }
}

#[test]
fn a_lone_cell_shows_however_far_out() {
    let cell = Pattern::from_cells([(0, 0)]).translated(&Point::new(1i128 << 90, 5));
    for exponent in [1, 5, 6, 30, 64, 200] {
        let raster = Raster::new(&cell, &Viewport::centred_on(cell.bounds().unwrap(), Scale::shrunk(exponent), [9, 9]));
        assert_eq!(raster.samples().iter().filter(|&&sample| sample != 0).count(), 1, "{exponent}");
    }
}

#[test]
fn a_png_of_a_glider_shows_its_five_cells() {
    let (mut glider, mut bytes) = (picture("glider"), Vec::new());
    glider.framing = Framing::Scale(Scale::pixels(10));
    glider.write_png(&mut bytes).unwrap();
    let (size, pixels) = decoded(&bytes);
    assert_eq!(size, (70, 70));
    let lit = (0..49)
        .filter(|cell| pixels[(cell / 7 * 10 + 5) * 70 + cell % 7 * 10 + 5] == Theme::Dark.foreground())
        .map(|cell| (cell % 7 - 2, cell / 7 - 2));
    assert_eq!(lit.collect::<Vec<_>>(), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
}

fn decoded(png: &[u8]) -> ((u32, u32), Vec<Colour>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    ((frame.width, frame.height), bytes.as_chunks().0.to_vec())
}

#[test]
fn a_png_has_every_colour_and_wastes_no_bits() {
    for states in [2u8, 4, 9, 200] {
        let cells = Pattern::from_states((1..states).map(|state| (i64::from(state), 0, state)));
        let mut row = Picture::new(Document::new(cells.clone(), format!("/2/{states}").parse().unwrap()));
        row.framing = Framing::View(Viewport::centred_on(cells.bounds().unwrap(), Scale::pixels(1), [203, 3]));
        let Framing::View(view) = &row.framing else { unreachable!() };
        let (raster, mut bytes) = (Raster::new(&cells, view), Vec::new());
        row.write_png(&mut bytes).unwrap();
        let palette = raster.palette(row.theme, &row.document.rule);
        let expected: Vec<_> = raster.samples().iter().map(|&sample| palette[usize::from(sample)]).collect();
        assert_eq!(decoded(&bytes).1, expected);
    }

    let rule = Rule::life();
    let soup = crate::pattern::Soup::new(400, 400, 50.0, 1).unwrap().pattern(&rule);
    let (mut noise, mut bytes) = (Picture::new(Document::new(soup, rule)), Vec::new());
    noise.framing = Framing::Scale(Scale::pixels(1));
    noise.write_png(&mut bytes).unwrap();
    assert!(bytes.len() < 404 * 404 / 8 * 11 / 10, "{}", bytes.len());
}

#[test]
fn a_gif_is_one_seamless_period() {
    let frames = |picture: &Picture, count: Option<u32>| {
        let mut bytes = Vec::new();
        picture.write_gif(&mut bytes, count, &Cancel::new()).unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        decoder.into_iter().map(|frame| frame.unwrap().buffer.into_owned()).collect::<Vec<_>>()
    };
    assert_eq!([frames(&picture("pulsar"), None).len(), frames(&picture("lwss"), None).len()], [3, 4]);
    let twice = frames(&picture("pulsar"), Some(6));
    assert!(twice[..3] == twice[3..] && twice[0] != twice[1]);
}

#[test]
fn a_picture_too_large_to_make_is_refused() {
    let mut breeder = picture("breeder");
    breeder.framing = Framing::Scale(Scale::pixels(64));
    assert!(matches!(breeder.write_png(std::io::sink()), Err(PictureError::Size(..))));
    assert!(matches!(
        picture("glider").write_gif(std::io::sink(), Some(0), &Cancel::new()),
        Err(PictureError::Frames(..))
    ));
}

#[test]
fn cells_age_and_leave_a_trail() {
    let (mut universe, mut trails) = (picture("blinker").document.universe(), Trails::default());
    let viewport = Viewport::centred_on(&around(0, 0), Scale::pixels(1), [3, 3]);
    let mut frame = || {
        let mut raster = Raster::new(&universe.pattern(), &viewport);
        trails.apply(&mut raster, universe.generation());
        universe.advance(1).unwrap();
        raster.samples().to_vec()
    };
    assert_eq!([frame(), frame()], [[0, 0, 0, 1, 1, 1, 0, 0, 0], [0, 1, 0, 128, 2, 128, 0, 1, 0]]);
}

fn frames_of(picture: &Picture) -> Vec<Vec<u8>> {
    let mut frames = Vec::new();
    picture.first_frames(None, u32::MAX, &Cancel::new(), |frame| frames.push(frame.pixels)).unwrap();
    frames
}

#[test]
fn a_gif_of_something_that_settles_starts_where_it_loops() {
    let mut settled = document("10o!");
    let from_the_row = frames_of(&Picture::new(settled.clone()));
    let mut universe = settled.universe();
    universe.advance(2).unwrap();
    settled.pattern = universe.pattern();
    assert!(from_the_row.len() == 15 && from_the_row == frames_of(&Picture::new(settled)));
    assert_eq!(frames_of(&picture("diehard")).len(), 100);
}

#[test]
fn a_gif_of_a_gun_has_its_stream_in_view_from_the_first_frame() {
    let mut gun = picture("gosper-glider-gun");
    gun.region = Some(Rect::spanning(&Point::new(20, 20), &Point::new(40, 40)));
    assert!(frames_of(&gun).iter().all(|frame| frame.contains(&1)));
}

#[test]
fn a_gif_has_the_frame_rate_that_was_asked_for() {
    let (mut pulsar, mut bytes) = (picture("pulsar"), Vec::new());
    pulsar.frame_rate = Some(25);
    pulsar.write_gif(&mut bytes, None, &Cancel::new()).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    assert_eq!(decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [4; 3]);
}

#[test]
fn a_still_life_is_old_when_it_comes_into_view() {
    let (block, mut trails) =
        (Pattern::filled(&Rect::spanning(&Point::default(), &Point::new(1, 1))), Trails::default());
    let view = |x: i64, scale: Scale| Viewport::centred_on(&around(x, 0), scale, [4, 4]);
    for generation in 0..100 {
        let scale = if generation < 50 { Scale::pixels(1) } else { Scale::shrunk(2) };
        trails.draw(&block, &view(500, scale), &generation.into());
    }
    let raster = trails.draw(&block, &view(0, Scale::pixels(1)), &99.into());
    assert_eq!(raster.samples().iter().filter(|&&age| age == 100).count(), 4);
}

#[test]
fn every_mark_has_its_own_colour_and_life_shows_above_the_envelope() {
    let marked = document("x = 0, y = 0, rule = LifeSuper\nABCDEFGHIJKLMNOPQRSTUVWXpA!");
    for &theme in Theme::ALL {
        let frame = Picture { theme, ..Picture::new(marked.clone()) }.still().unwrap();
        let colours: std::collections::HashSet<_> =
            frame.pixels.iter().map(|&pixel| frame.palette[usize::from(pixel)]).collect();
        assert!(colours.len() >= if theme == Theme::Contrast { 25 } else { 26 }, "{theme}");
    }
    let cells = Pattern::from_states([(0, 0, 2), (1, 0, 1), (2, 0, 2)]);
    let raster = Raster::under(
        &"LifeHistory".parse().unwrap(),
        &cells,
        &Viewport::centred_on(&around(2, 0), Scale::shrunk(1), [3, 1]),
    );
    assert_eq!(raster.samples(), [1, u8::MAX, 0]);
}

#[test]
fn a_lone_pixel_is_thickened_and_a_crowd_is_not() {
    let lit = |cells: &Pattern| {
        let mut raster = Raster::new(cells, &Viewport::centred_on(&around(0, 0), Scale::shrunk(4), [20, 20]));
        raster.thicken_if_sparse();
        raster.samples().iter().filter(|&&sample| sample > 0).count()
    };
    assert_eq!(lit(&Pattern::from_cells([(0, 0)])), 9);
    assert_eq!(lit(&Pattern::from_cells((-5..5).map(|at| (32 * at, 0)))), 10);
}

#[test]
fn a_hexagon_touches_its_six_neighbours_and_no_other_cell() {
    let viewport = Viewport::centred_on(&around(0, 0), Scale::pixels(24), [80, 80]).with_tiling(Tiling::Hexagonal);
    let cell = |x: i64, y: i64| viewport.cell_at([x, y]).to_i64().unwrap();
    let own = (0..80 * 80).map(|at| (at % 80, at / 80)).filter(|&(x, y)| cell(x, y) == (0, 0));
    let touched: std::collections::BTreeSet<_> =
        own.flat_map(|(x, y)| [cell(x - 1, y), cell(x + 1, y), cell(x, y - 1), cell(x, y + 1)]).collect();
    assert_eq!(Vec::from_iter(touched), [(-1, -1), (-1, 0), (0, -1), (0, 0), (0, 1), (1, 0), (1, 1)]);
}

#[test]
fn a_cell_is_drawn_as_its_icon_once_it_is_large_enough() {
    let icon = format!("\"B{0}\"\n{1}", ".".repeat(6), "\".......\"\n".repeat(6));
    let file = format!(
        "@RULE Dot\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@ICONS\nXPM\n\"7 7 2 1\"\n\". c #000000\"\n\"B c #FF0000\"\n{icon}"
    );
    let rule = Rule::from_file("Dot", &file).unwrap();
    let frame = |pixels: u32| {
        let viewport = Viewport::centred_on(&around(0, 0), Scale::pixels(pixels), [pixels; 2]);
        Raster::new(&Pattern::from_cells([(0, 0)]), &viewport).with_icons(&viewport, Theme::Dark, &rule)
    };
    let Frame { pixels, palette, .. } = frame(8).unwrap();
    let lit: Vec<_> = pixels
        .iter()
        .enumerate()
        .filter(|(_, index)| **index != 0)
        .map(|(at, &index)| (at, palette[usize::from(index)]))
        .collect();
    assert_eq!(lit, [(9, [255, 0, 0])]);
    assert!(frame(6).is_none());
}

#[test]
fn a_rare_state_shows_at_every_zoom() {
    let wires = (0..200 * 200).map(|at| (at % 200, at / 200, if at == 77 * 200 + 141 { 1 } else { 3 }));
    let (pattern, rule) = (Pattern::from_states(wires), "WireWorld".parse().unwrap());
    for shrink in 1..12 {
        let raster =
            Raster::under(&rule, &pattern, &Viewport::centred_on(&around(100, 100), Scale::shrunk(shrink), [120; 2]));
        assert_eq!(raster.samples().iter().filter(|&&state| state == 1).count(), 1, "at 1:2^{shrink}");
        assert!(raster.samples().iter().all(|state| [0, 1, 3].contains(state)));
    }
}

#[test]
fn a_click_finds_the_triangle_that_is_drawn_there() {
    let rule: Rule = "B45/S34L".parse().unwrap();
    for (x, y) in [(0, 0), (1, 0), (-3, -2), (2, -1)] {
        let viewport = Viewport::centred_on(&around(0, 0), Scale::pixels(12), [130, 130]).under(&rule);
        let drawn = Raster::new(&Pattern::from_cells([(x, y)]), &viewport).in_shapes(&viewport, 0);
        let lit: Vec<_> =
            (0..).zip(drawn.samples()).filter(|(_, state)| **state == 1).map(|(at, _)| [at % 130, at / 130]).collect();
        assert!(lit.iter().all(|&pixel| viewport.cell_at(pixel) == Point::new(x, y)));
        let width = |row: i64| lit.iter().filter(|pixel| pixel[1] == row).count();
        let points_down = width(lit[0][1]) > width(lit[lit.len() - 1][1]);
        assert_eq!(points_down, (x + y) % 2 == 0);
    }
}

#[test]
fn a_rules_pale_colours_are_readable_on_the_light_theme() {
    let rule = Rule::from_file("Pale", "@RULE Pale\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 255 255 255\n2 255 255 0\n3 0 255 255").unwrap();
    for state in 1..4 {
        let colour = Theme::Light.state_colour(state, &rule);
        assert!(colour.map(u16::from).iter().sum::<u16>() < 500, "{colour:?}");
    }
}
