//! Every export, used from outside the crate as a program written against a release would. Only additions belong here:
//! if a line stops compiling or holding, such a program has broken.

use std::collections::HashSet;
use std::error::Error;
use std::io;
use std::time::Duration;

use life_core::{
    Analysis, BigInt, BigUint, Cancel, CatalogEntry, Category, Census, Colour, Colouring, Document, Engine,
    EngineError, EngineSettings, Find, FindError, Findings, Format, Frame, Framing, Generation, GenerationError, Grid,
    Investigation, Kind, Loaded, Marking, Marks, Motion, NamedRule, Obstacle, ParentQuery, Pattern, PeriodicQuery,
    Picture, PictureError, Point, Profile, Query, Raster, ReadError, Rect, Rule, RuleError, RuleSource, STACK_BYTES,
    Scale, Search, SearchError, Sightings, Soup, SoupError, SoupSeries, SoupSymmetry, Symmetry, Tally, Theme, Tiling,
    Trails, Transform, Universe, Viewport, Wanted, Warning, WriteError, listed, printable, read_text_file,
};

fn glider() -> Document {
    "bo$2bo$3o!".parse().unwrap()
}

fn rect(left: i64, top: i64, right: i64, bottom: i64) -> Rect {
    Rect::spanning(&Point::new(left, top), &Point::new(right, bottom))
}

fn words<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// Fails to compile where a type lacks one of the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(Engine, Format, Kind, Category, Symmetry, Theme, Transform, Scale, Grid, Obstacle: Copy + Eq + Send + Sync);
implement!(EngineSettings, Soup: Copy + PartialEq + Send + Sync + std::fmt::Debug);
implement!(Document, Pattern, Rule, Generation, Point: Clone + Default + Eq + Send + Sync + std::fmt::Debug);
implement!(Rect, Motion, Viewport, Warning, EngineError, ReadError, RuleError, GenerationError: Clone + Eq + Send + Sync);
implement!(Analysis, Tally, Loaded, Picture, Framing, Raster, Cancel: Clone + Send + Sync + std::fmt::Debug);
implement!(EngineError, GenerationError, PictureError, ReadError, RuleError, SoupError, WriteError: Error + Send + Sync);
implement!(Universe, Investigation, Trails: Send);
implement!(Generation, Scale: Ord);

#[test]
fn generations() {
    let mut count: Generation = "2^4".parse().unwrap();
    count += &Generation::from(4);
    assert_eq!((count.to_u64(), count.to_f64(), count.as_big()), (Some(20), 20.0, &BigUint::from(20u8)));
    assert_eq!([&count + &count, &count + 1, &count - &count, &count - 30], [40, 21, 0, 0].map(Generation::from));
    assert!(Generation::ZERO.is_zero() && HashSet::from([Generation::from(BigUint::from(20u8))]).contains(&count));
    assert_eq!("x".parse::<Generation>(), Err(GenerationError::NotACount("x".into())));
    assert_eq!("2^9999".parse::<Generation>(), Err(GenerationError::TooLarge("2^9999".into())));
}

#[test]
fn places() {
    let point = Point { x: BigInt::from(1), y: BigInt::from(2) };
    assert_eq!([(&point + &point).to_i64(), (&point - &point).to_i64()], [Some((2, 4)), Some((0, 0))]);
    let area = rect(0, 0, 4, 2);
    assert_eq!((area.width(), area.height(), area.centre()), (5.into(), 3.into(), Point::new(2, 1)));
    assert!(area.contains(area.top_left()) && area.contains(area.bottom_right()));
    assert_eq!(area.union(&area.translated(&point)), rect(0, 0, 5, 4));
    assert_eq!(area.intersection(&area.translated(&point)), Some(rect(1, 2, 4, 2)));

    use Transform::{FlipLeftRight, FlipTopBottom, RotateAnticlockwise, RotateClockwise, RotateHalf, Transpose};
    let transforms = [RotateClockwise, RotateAnticlockwise, RotateHalf, FlipLeftRight, FlipTopBottom, Transpose];
    for (transform, (x, y)) in transforms.into_iter().zip([(-2, 1), (2, -1), (-1, -2), (-1, 2), (1, -2), (2, 1)]) {
        assert_eq!(transform.of_rect(&rect(1, 2, 1, 2)), rect(x, y, x, y));
        assert_eq!(Pattern::from_cells([(1, 2)]).transformed(transform), Pattern::from_cells([(x, y)]));
    }
}

#[test]
fn patterns() {
    let row = Pattern::filled(&rect(0, 0, 2, 0));
    let moved = row.translated(&Point::new(2, 0));
    let combined =
        [row.union(&moved), row.intersection(&moved), row.difference(&moved), row.symmetric_difference(&moved)];
    assert_eq!(combined.map(|cells| cells.population()), [5u8, 1, 2, 4].map(BigUint::from));
    assert_eq!((moved.placed_at(&Point::default()), moved.bounds()), (row.clone(), Some(&rect(2, 0, 4, 0))));
    let dying = row.cropped(&rect(0, 0, 0, 0)).in_state(2);
    assert_eq!((dying.cells(9), dying.state_at(&Point::default())), (Some(vec![(0, 0, 2)]), 2));
    assert_eq!(dying, Pattern::from_states([(0, 0, 2)]));
    assert!(dying.fitted_to(&Rule::life()).is_empty() && row.memory_bytes() > Pattern::empty().memory_bytes());
    let on_its_own_stack = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || row.is_empty());
    assert!(!on_its_own_stack.unwrap().join().unwrap());
}

#[test]
fn soups() {
    let soup = Soup::new(8, 4, 50.0, 1).unwrap().with_symmetry(Symmetry::D2).pattern(&Rule::life());
    assert_eq!(soup.transformed(Transform::FlipLeftRight).translated(&Point::new(-1, 0)), soup);
    assert_eq!(Soup::new(0, Soup::MAX_SIDE, 1.0, 1), Err(SoupError::Size(0, 32_768)));
    assert_eq!(Soup::new(1, 1, 101.0, 1), Err(SoupError::Density(101.0)));
    assert_eq!("x".parse::<Symmetry>(), Err(SoupError::Symmetry("x".into())));
    let symmetries = [Symmetry::default(), Symmetry::C2, Symmetry::C4, Symmetry::D2, Symmetry::D4, Symmetry::D8];
    assert!(words(symmetries) == "C1,C2,C4,D2,D4,D8" && Symmetry::ALL.starts_with(&symmetries));
}

#[test]
fn rules() {
    let rule: Rule = "StarWars:T8,0".parse().unwrap();
    assert_eq!((rule.name(), rule.states(), rule.without_grid().to_string()), (Some("Star Wars"), 4, "345/2/4".into()));
    let grid: &Grid = rule.grid().unwrap();
    assert_eq!((grid.width(), grid.height(), grid.to_string()), (Some(8), None, "T8,0".into()));
    assert_eq!(grid.clip(&rect(0, 0, 9, 9)), Some(rect(0, 0, 3, 9)));
    let first: &NamedRule = &Rule::named()[0];
    assert!((first.name(), first.spelling()) == ("Life", "B3/S23") && first.description().contains("Conway"));
    assert!("B9".parse::<Rule>().is_err_and(|error: RuleError| error.to_string().contains("B9")));
}

#[test]
fn universes() {
    let settings = EngineSettings::default().with_engine(Some(Engine::Tiles)).with_threads(1).with_max_memory(1 << 24);
    let mut universe = Universe::new(glider().pattern, Rule::life()).starting_at(4.into()).with_settings(settings);
    universe.advance(4).unwrap();
    assert_eq!((universe.engine(), universe.settings().max_memory()), (Some(Engine::Tiles), 1 << 24));
    universe.set_settings(settings.with_engine(Some(Engine::HashLife)));
    assert_eq!(universe.advance_towards(&12.into(), Duration::MAX, &Cancel::new()), Ok(true));
    assert_eq!(universe.pattern(), glider().pattern.translated(&Point::new(2, 2)));
    universe.reset(Pattern::empty(), "2^1000".parse().unwrap());
    assert_eq!((universe.advance(1), universe.rule()), (Err(EngineError::TooManyGenerations), &Rule::life()));
    assert!(glider().universe().generation().is_zero());
    assert_ne!(EngineError::OutOfMemory(1), EngineError::OutOfRange);
    assert_eq!(words([Engine::Tiles, Engine::HashLife]), "tiles,hashlife");

    let cancel = Cancel::default();
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());
}

#[test]
fn files() {
    let mut written = Document::new(glider().pattern, Rule::life());
    (written.name, written.author, written.comments) = (Some("N".into()), Some("A".into()), "C".into());
    let mut bytes = Vec::new();
    assert_eq!(written.write_gzipped(&mut bytes, Format::Macrocell).unwrap(), []);
    let Loaded { document, format, warnings, .. } = Document::read(&bytes[..], "", None).unwrap();
    assert_eq!((document, format, warnings), (written.clone(), Format::Macrocell, Vec::new()));
    assert_eq!(written.to_shared_text().unwrap().1, Format::Rle);

    let guess: &Warning = &Document::read(&b".O"[..], "", None).unwrap().warnings[0];
    assert!(guess.alternative() == Some(Format::Txt) && guess.to_string().contains("dots"));
    assert_eq!("x = 1, y = 1\n?".parse::<Document>().map_err(|error: ReadError| error.line()), Err(Some(2)));
    assert!(matches!(written.write(io::sink(), Format::Life105), Err(WriteError::ReadOnly(Format::Life105))));
    assert!(matches!(written.write(&mut [0u8; 0][..], Format::Rle), Err(WriteError::Io(_))));
    assert!(WriteError::TooLarge(Format::Txt, Some(Format::Rle)).to_string().contains("RLE"));

    use Format::{Apgcode, Cells, DbLife, Life105, Life106, Macrocell, Rle, Txt};
    let formats = [Rle, Txt, Cells, Macrocell, Life105, Life106, Apgcode, DbLife];
    assert!(Format::ALL.starts_with(&formats));
    assert_eq!(words(formats.map(Format::id)), "rle,txt,cells,mc,life105,life106,apgcode,dblife");
    assert_eq!((Life106.extension(), Format::for_file_name("a.LIF.gz")), (Some("lif"), Some(Life106)));
    assert_eq!(("mc".parse(), Macrocell.to_string()), (Ok(Macrocell), "macrocell".into()));
    assert_eq!((printable("a\u{1b}b"), listed([1, 2, 3])), ("a b".into(), "1, 2 or 3".into()));
}

#[test]
fn the_catalog() {
    let entry = CatalogEntry::find("Gosper glider gun").unwrap();
    assert_eq!((entry.id(), entry.name(), entry.category()), ("gosper-glider-gun", "Gosper glider gun", Category::Gun));
    assert!(entry.matches("gosper gun") && entry.credit().is_some() && CatalogEntry::all().contains(entry));
    assert_eq!(entry.document().comments, entry.description());
    use Category::{Gun, Methuselah, Oscillator, OtherRule, Puffer, Spaceship, StillLife};
    let categories = [Gun, Spaceship, Oscillator, Methuselah, Puffer, StillLife, OtherRule];
    assert!(categories.iter().all(|category| Category::ALL.contains(category)));
    assert_eq!(words(categories), "gun,spaceship,oscillator,methuselah,puffer,still life,other rule");
}

#[test]
fn analysis() {
    let investigate = || Investigation::new(&glider(), EngineSettings::default());
    let Analysis { kind, settles_at, population, motion, census, reason, obstacle, .. } =
        investigate().conclude(&100.into(), &Cancel::new());
    assert_eq!(
        (kind, settles_at, population, reason, obstacle),
        (Kind::Spaceship, Some(0.into()), 5u8.into(), None, None)
    );
    let motion: Motion = motion.unwrap();
    assert_eq!((motion.period(), motion.shift(), motion.kind()), (&4.into(), (1, 1), Kind::Spaceship));
    let tally: &Tally = &census[0];
    assert_eq!((tally.name(), tally.apgcode(), tally.count()), (Some("Glider"), Some("xq4_153"), 1));
    assert_eq!(tally.motion().to_string(), "c/4 diagonal");
    assert_eq!(tally.picture().placed_at(&Point::default()), glider().pattern);
    assert!(tally.places_at(&40.into()).all(|place| place.contains(&Point::new(11, 11))));
    assert_eq!(glider().bounds_without_spaceships(), Some(rect(0, 0, 2, 2)));

    let mut stepwise = investigate();
    assert_eq!(stepwise.advance(Duration::MAX, &Cancel::new()), Some(true));
    assert!(stepwise.skip_to(&glider().pattern.translated(&Point::new(100, 100)), &400.into()));
    assert!(*stepwise.generation() == 400.into() && stepwise.examination_time() < Duration::from_secs(1));
    assert!(stepwise.examine(&Cancel::new()).is_some());

    use Kind::{Empty, Gun, Mixed, Oscillator, Spaceship, Still, Unknown};
    let kinds = [Empty, Still, Oscillator, Spaceship, Mixed, Gun, Unknown];
    assert_eq!(words(kinds), "empty,still,oscillator,spaceship,mixed,gun,unknown");
    let obstacles = [Obstacle::NotSettled, Obstacle::Cancelled, Obstacle::OutOfMemory, Obstacle::TooLarge];
    assert_eq!(words(obstacles), "not-settled,cancelled,out-of-memory,too-large");
}

#[test]
fn views() {
    let scale = Scale::fitting(&rect(0, 0, 9, 9), 85, 85);
    assert_eq!(words([scale.smaller(), scale, scale.larger(), Scale::shrunk(4)]), "6 px,8 px,12 px,1:16");
    assert_eq!((scale.cell_pixels(), scale.shrink_exponent()), (8, 0));
    let mut viewport = Viewport::centred_on(&rect(0, 0, 2, 2), scale, [1, 1]);
    viewport.zoom(Scale::pixels(1), [0, 0]);
    viewport.resize([3, 3]);
    viewport.pan(0, 0);
    assert_eq!((viewport.scale(), viewport.size(), viewport.cells()), (Scale::pixels(1), [3, 3], rect(0, 0, 2, 2)));
    assert_eq!(viewport.pixel_at(&viewport.cell_at([1, 2])), [1, 2]);

    let mut raster = Raster::new(&glider().pattern, &viewport);
    let palette: [Colour; 256] = raster.palette(Theme::Light, &Rule::life());
    assert_eq!(palette[..2], [Theme::Light.background(), Theme::Light.foreground()]);
    Trails::default().apply(&mut raster, &Generation::ZERO);
    assert_eq!((raster.size(), raster.offset(), raster.samples()), ([3, 3], [0, 0], &[0, 1, 0, 0, 0, 1, 1, 1, 1][..]));

    let themes = [Theme::default(), Theme::Light, Theme::Age, Theme::Contrast, Theme::ColourBlind];
    assert!(words(themes) == "dark,light,age,contrast,colour-blind" && Theme::ALL.starts_with(&themes));
    assert!(matches!("x".parse::<Theme>(), Err(PictureError::Theme(_))));
}

#[test]
fn pictures() {
    let mut picture = Picture::new(glider());
    (picture.region, picture.theme, picture.settings) =
        (Some(rect(0, 0, 9, 9)), Theme::Dark, EngineSettings::default());
    let view = Viewport::centred_on(picture.document.pattern.bounds().unwrap(), Scale::pixels(2), [9, 9]);
    for framing in [Framing::Automatic, Framing::Scale(Scale::pixels(3)), Framing::Size(20, 20), Framing::View(view)] {
        picture.framing = framing;
        assert!(picture.write_png(io::sink()).is_ok());
    }
    assert_eq!(picture.write_gif(io::sink(), None, &Cancel::new()).unwrap(), 4);
    assert!(matches!(picture.write_gif(io::sink(), Some(0), &Cancel::new()), Err(PictureError::Frames(0, _))));
    assert!(matches!(picture.write_png(&mut [0u8; 0][..]), Err(PictureError::Io(_))));
    assert!(matches!(PictureError::from(EngineError::OutOfRange), PictureError::Engine(_)));
    picture.framing = Framing::Size(0, 0);
    assert!(matches!(picture.write_png(io::sink()), Err(PictureError::Size(..))));
}

#[test]
fn marks() {
    let apart: Document = "x = 3, y = 1, rule = LifeHistory\nCBF!".parse().unwrap();
    assert_eq!((&apart.pattern, &apart.rule), (&Pattern::from_cells([(0, 0)]), &Rule::life()));
    let Marks { marking, cells, .. } = apart.marks.clone().unwrap();
    assert_eq!((marking, marking.states(), Marking::Super.to_string()), (Marking::History, 7, "Super".into()));
    assert_eq!([Marking::ENVELOPE, Marking::WALL].map(Marking::state_name), ["envelope", "wall"]);

    let Document { pattern, rule, .. } = apart.clone().with_marks_as_states();
    assert_eq!((rule.marking(), rule.without_marking().with_marking(marking)), (Some(marking), Some(rule.clone())));
    assert_eq!(
        [pattern.without_marks(&rule), pattern.converted(&rule, &Rule::life())],
        [(); 2].map(|()| apart.pattern.clone())
    );
    assert_eq!((pattern.population_under(&rule), cells.only_state(2).population()), (1u8.into(), 1u8.into()));
    assert_eq!(Document::new(pattern, rule).with_marks_apart(), apart);
}

#[test]
fn previews() {
    let mut picture = Picture::new(glider());
    picture.frame_rate = Some(10);
    let Frame { size, pixels, palette, .. } = picture.still().unwrap();
    assert_eq!((pixels.len() as u32, palette[1]), (size[0] * size[1], Theme::Dark.state_colour(1, &Rule::life())));
    assert_eq!(picture.first_frames(None, 1, &Cancel::new(), |_: Frame| {}).unwrap(), 4);
    assert_eq!(picture.frame_time(4), Duration::from_millis(100));
    assert!(Theme::AgeLight.is_light() && Theme::AgeLight.shows_age(&Rule::life()));

    let viewport = Viewport::centred_on(&rect(0, 0, 2, 2), Scale::pixels(1), [3, 3]);
    let mut raster = Raster::under(&Rule::life(), &glider().pattern, &viewport);
    raster.thicken_if_sparse();
    assert_eq!(raster.samples(), Trails::default().draw(&glider().pattern, &viewport, &Generation::ZERO).samples());
}

#[test]
fn rule_files() {
    struct Everywhere;
    impl RuleSource for Everywhere {
        fn find(&self, _name: &str) -> Result<Option<String>, String> {
            Ok(read_text_file(&b"n_states:3\nneighborhood:hexagonal\nsymmetries:none"[..]).ok())
        }
        fn places(&self) -> Vec<String> {
            vec!["everywhere".into()]
        }
    }
    let rule = Document::read_with(&b"x = 1, y = 1, rule = Mine\nB!"[..], "", None, &Everywhere).unwrap().document.rule;
    assert_eq!(Rule::parse_with("Mine", &Everywhere), Rule::from_file("Mine", rule.file_text().unwrap()));
    assert!(!rule.is_inline() && Rule::parse_among("Mine", &Everywhere, &()).unwrap().is_inline());
    assert_eq!((rule.tiling(), rule.state_name(1), rule.state_colour(1)), (Tiling::Hexagonal, None, None));
    assert_eq!(
        [Rule::parse_with("HighLife", &Everywhere), Rule::parse_with("Vote", &Everywhere)]
            .map(|rule| rule.unwrap().states()),
        [2, 3]
    );
    assert_eq!((Format::MCell.id(), rule.on_grid_of(":T5").unwrap().to_string()), ("mcell", "Mine:T5,5".into()));

    let extent = Viewport::extent(&rect(0, 0, 0, 0), Tiling::Square);
    let viewport = Viewport::centred_on(&extent, Scale::pixels(8), [9, 9]).with_tiling(Tiling::Hexagonal);
    assert!(
        viewport.is_hexagonal() && Raster::new(&glider().pattern, &viewport).as_hexagons(&viewport).size() == [9, 9]
    );
}

#[test]
fn searches() {
    let symmetry: SoupSymmetry = "C2_4".parse().unwrap();
    let series = SoupSeries { seed: "a".into(), symmetry, rule: Rule::life() };
    let mut search = Search::new(series.clone(), 3..9, EngineSettings::default()).unwrap();
    assert!(search.work(Duration::MAX, &Cancel::new()) && search.done() == (3..9));
    let mut census = Census::new(series.clone());
    census.merge(search.census().clone()).unwrap();
    assert_eq!((census.merge(census.clone()), census.soups()), (Err(SearchError::Overlap(3)), 6));
    let blocks: &Sightings = &census.objects["xs4_33"];
    assert!(blocks.count >= blocks.samples.len() as u64 && census.rarest_first().len() == census.objects.len());
    assert!(Census::name_of("xs4_33").is_some() && !series.soup(3).pattern.is_empty());
    assert_eq!(glider().apgcode().as_deref(), Some("xq4_153"));
    assert!("WireWorld".parse::<Rule>().unwrap().to_rule_file().unwrap().starts_with("@RULE WireWorld"));
}

#[test]
fn shapes_icons_and_paths() {
    let rule: Rule = "B45/S34L".parse().unwrap();
    let viewport = Viewport::centred_on(&rect(0, 0, 0, 0), Scale::pixels(8), [9, 9]).under(&rule);
    assert_eq!((viewport.tiling(), viewport.corners_of(&Point::default()).len()), (Tiling::Triangular, 3));
    let raster = Raster::new(&glider().pattern, &viewport);
    assert!(
        raster.in_shapes(&viewport, 0).size() == [9, 9] && raster.with_icons(&viewport, Theme::Dark, &rule).is_none()
    );

    let mut colouring = Colouring::default();
    colouring.states.insert(1, [1, 2, 3]);
    assert_eq!(Theme::Dark.state_colour(1, &rule.with_colouring(colouring)), [1, 2, 3]);
    let mut picture = Picture::new(glider());
    picture.framing = Framing::Path(vec![(0.into(), viewport.clone()), (40.into(), viewport)]);
    assert_eq!(picture.write_gif(Vec::new(), None, &Cancel::new()).unwrap(), 2);

    let highlife = Rule::life().with_transitions(&["B6"], &[]).unwrap();
    assert_eq!((highlife.neighbour_shapes().len(), highlife.transitions().unwrap().len()), (51, 32));
    assert!("B3/S23|B2/S".parse::<Rule>().unwrap().alternates());
    assert!(Document::read_from_zip(&b"no zip"[..], "a.rle", &()).is_err());
}

#[test]
fn finds_and_profiles() {
    let run = |wanted, rule: &str| -> Result<Findings, FindError> {
        Query::new(wanted, rule.parse().unwrap()).run(EngineSettings::default(), &Cancel::new(), &mut |_| {})
    };
    let still_life = || Wanted::Periodic(PeriodicQuery::new(1, 2, 2));
    let block: Find = run(still_life(), "B3/S23").unwrap().found.remove(0);
    assert_eq!(block.apgcode.as_deref(), Some("xs4_33"));
    assert!(matches!(run(still_life(), "B03/S23"), Err(FindError::Rule(_))) && Query::supports(&Rule::life()));
    let letter = Pattern::lettering("i").unwrap();
    assert_eq!(run(Wanted::Parent(ParentQuery::new(letter)), "B3/S23").unwrap().found.len(), 1);

    let analysis = Investigation::new(&glider(), EngineSettings::default()).conclude(&100.into(), &Cancel::new());
    let profile: Profile = analysis.profile(&Cancel::new()).unwrap();
    assert_eq!((profile.population, profile.size, profile.modulus), ((5, 5), (3, 3), 2));
}
