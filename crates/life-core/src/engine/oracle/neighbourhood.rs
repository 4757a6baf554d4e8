//! Decides from a rule's standard string whether a cell is alive next, given its neighbourhood. Nothing here uses the
//! module `rule`.

pub(super) type Place = (i64, i64);

/// Whether a cell is alive next. The arguments are the state at each offset from the cell, and whether x + y is odd.
pub(super) type Lives = Box<dyn Fn(&dyn Fn(Place) -> u8, bool) -> bool>;

/// Each of Hensel's letters, with a picture of the three rows for 1, 2, 3 and 4 neighbours.
const LETTERS: [(char, &str); 13] = [
    ('c', "..#/.../... #.#/.../... #.#/.../#.. #.#/.../#.#"),
    ('e', ".#./.../... .#./#../... .#./#.#/... .#./#.#/.#."),
    ('k', ".#./.../..# .#./#../..# .##/#../..#"),
    ('a', "##./.../... ##./#../... ###/#../..."),
    ('i', ".#./.../.#. ###/.../... #.#/#.#/..."),
    ('n', "#../.../..# #.#/#../... ###/.../#.."),
    ('y', "#.#/.../.#. #.#/.../##."),
    ('q', "##./.../..# ##./#../..#"),
    ('j', ".##/#../... .##/#../.#."),
    ('r', "##./.../.#. ##./#.#/..."),
    ('t', "###/.../.#."),
    ('w', "#../#../.##"),
    ('z', "##./.../.##"),
];

const MOORE: &[Place] = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const HEXAGONAL: &[Place] = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
const VON_NEUMANN: &[Place] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];

fn square(reach: i64) -> Vec<Place> {
    (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))).collect()
}

pub(super) fn of_range_1(text: &str) -> Lives {
    let answer = |nine: usize| lives_among(text, &|(x, y)| nine >> (3 * y + x + 4) & 1 == 1);
    let answers: Vec<bool> = (0..512).map(answer).collect();
    let nine = square(1);
    Box::new(move |state_at, _| answers[nine.iter().rfold(0, |bits, &at| 2 * bits + usize::from(state_at(at) == 1))])
}

fn lives_among(text: &str, is_alive: &dyn Fn(Place) -> bool) -> bool {
    let as_number = |places: &[Place]| places.iter().fold(0, |bits, &place| 2 * bits + usize::from(is_alive(place)));
    if let Some(number) = text.strip_prefix('W') {
        return is_alive((0, 0)) || number.parse::<u8>().unwrap() >> as_number(&square(1)[..3]) & 1 == 1;
    }
    if let Some(code) = text.strip_prefix("MAP") {
        let index = match code.len() {
            86 => as_number(&square(1)),
            22 => as_number(&[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)]),
            _ => as_number(&[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]),
        };
        let mut base64 = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']);
        return base64.position(|digit| code[index / 6..].starts_with(digit)).unwrap() >> (5 - index % 6) & 1 == 1;
    }
    let ring = match text.chars().last() {
        Some('H') => HEXAGONAL,
        Some('V') => VON_NEUMANN,
        _ => MOORE,
    };
    let lists: Vec<_> = text.split('/').collect();
    let list = lists[usize::from(is_alive((0, 0)) == text.starts_with('B'))];
    let count = ring.iter().filter(|&&place| is_alive(place)).count();
    let Some((_, rest)) = list.split_once(char::from(b'0' + count as u8)) else { return false };
    let letters = rest.split(|c: char| c != '-' && !c.is_ascii_lowercase()).next().unwrap();
    // If more than half of the neighbours are alive, the letter names the shape of the dead ones.
    let is_drawn = |place: Place| is_alive(place) != (2 * count > ring.len());
    letters.is_empty() || letters.contains(letter(ring, &is_drawn)) != letters.starts_with('-')
}

fn letter(ring: &[Place], is_drawn: &dyn Fn(Place) -> bool) -> char {
    if ring == HEXAGONAL {
        let pairs = |apart: usize| (0..6).filter(|at| is_drawn(ring[*at]) && is_drawn(ring[(at + apart) % 6])).count();
        return match (pairs(1), pairs(2), pairs(3)) {
            (1.., _, 0) => 'o',
            (0, 0, _) | (0, 3, _) => 'p',
            _ => 'm',
        };
    }
    let matches = |picture: &str| {
        let is_set = |(x, y): Place| picture.as_bytes()[(4 * y + x + 5) as usize] == b'#';
        let turned =
            |turn: usize, way: usize| (0..8).all(|at| is_set(ring[(turn + way * at) % 8]) == is_drawn(ring[at]));
        [0, 2, 4, 6].into_iter().any(|turn| turned(turn, 1) || turned(turn, 7))
    };
    LETTERS.iter().find(|(_, pictures)| pictures.split(' ').any(matches)).unwrap().0
}

/// Reads a Larger than Life rule. Returns how far its neighbourhood reaches, in cells, and the rule as a function.
pub(super) fn of_any_range(text: &str) -> (i64, Lives) {
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let (shape, state_weights) = shape.split_once(',').unwrap_or((shape, "01"));
    let range: i64 = text[1..].split(',').next().unwrap().parse().unwrap();
    let (survivals, births) = text.split_once(",S").unwrap().1.split_once(",B").unwrap();
    let [births, survivals] = [births, survivals].map(|list| {
        let ends = |item: &str| item.split(['-', '.']).filter_map(|end| end.parse().ok()).collect::<Vec<i64>>();
        list.split(',').map(ends).filter_map(|ends| Some(*ends.first()?..=*ends.last()?)).collect::<Vec<_>>()
    });
    let (reach, is_triangular) = (if shape == "L" { 2 * range } else { range }, shape.ends_with('L'));
    let digits = |text: &str| text.chars().filter_map(|c| c.to_digit(16)).map(i64::from).collect::<Vec<_>>();
    let (code, state_weights, places) = (digits(&shape[1..]), digits(state_weights), square(reach));
    let weight = |(at, &(x, y)): (usize, &Place)| match &shape[..1] {
        "W" if code.len() == places.len() => (code[at] % 8) * if code[at] < 8 { 1 } else { -1 },
        "W" => (code[2 * at] % 8 * 16 + code[2 * at + 1]) * if code[2 * at] < 8 { 1 } else { -1 },
        "G" => (range + 1 - x.abs()) * (range + 1 - y.abs()) + i64::from((x, y) == (0, 0) && text.contains(",M1")),
        _ if (x, y) == (0, 0) => text.contains(",M1").into(),
        "@" => {
            let bit = at - usize::from((y, x) > (0, 0));
            code[bit / 4] >> (3 - bit % 4) & 1
        }
        letter => has_place(letter, range, x, y).into(),
    };
    let weights: Vec<_> = places.iter().copied().zip(places.iter().enumerate().map(weight)).collect();
    let lives = move |state_at: &dyn Fn(Place) -> u8, is_odd: bool| {
        let down = if is_triangular && is_odd { -1 } else { 1 };
        let worth = |place| state_weights.get(usize::from(state_at(place))).unwrap_or(&0);
        let count = weights.iter().map(|&((x, y), weight)| weight * worth((x, down * y))).sum();
        if state_at((0, 0)) == 0 { &births } else { &survivals }.iter().any(|counts| counts.contains(&count))
    };
    (reach, Box::new(lives))
}

fn has_place(letter: &str, range: i64, x: i64, y: i64) -> bool {
    let (distance, radius) = ((x as f64).hypot(y as f64), range as f64);
    let lies_along =
        |directions: &[Place]| directions.iter().any(|(dx, dy)| (1..=range).any(|n| (n * dx, n * dy) == (x, y)));
    match letter {
        "M" => true,
        "N" => x.abs() + y.abs() <= range,
        "C" => distance < radius + 0.5,
        "2" => distance <= radius,
        "B" => x % 2 != 0 && y % 2 == 0 || x % 2 == 0 && y % 2 != 0,
        "D" => !has_place("B", range, x, y),
        "+" => lies_along(VON_NEUMANN),
        "*" => lies_along(MOORE),
        "X" => lies_along(MOORE) && !lies_along(VON_NEUMANN),
        "#" => [x, y].iter().any(|offset| offset.abs() == 1),
        "H" => x.abs() + y.abs() + (x - y).abs() <= 2 * range,
        "A" => lies_along(HEXAGONAL),
        "3" => lies_along(&[(0, -1), (-1, 0), (1, 1)]),
        // The rows at the triangle's base and at its own height are the widest.
        "L" => y.abs() <= range && x.abs() + y.max(-1 - y) <= 2 * range,
        _ => unreachable!("no neighbourhood has the letter {letter}"),
    }
}
