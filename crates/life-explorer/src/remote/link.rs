//! One end of a connection: from values to frames, and back.
//!
//! A value's patterns go first, in chunks, and then the value itself. A pattern that was sent lately is not sent again.

use std::collections::VecDeque;

use life_core::Pattern;
use life_core::transfer::{self, Assembler};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The last byte of a frame says what the frame holds.
const CHUNK: u8 = 0;
const VALUE: u8 = 1;
/// So many patterns of earlier messages are remembered by both ends.
const REMEMBERED: usize = 3;

#[derive(Default)]
pub struct Link {
    outbox: VecDeque<Box<dyn Iterator<Item = Vec<u8>>>>,
    /// The patterns that were sent, and those that have come, the latest last.
    sent: Vec<Pattern>,
    received: Vec<Pattern>,
    assembler: Assembler,
}

/// Values that have come in one frame, with their patterns.
pub struct Message {
    bytes: Vec<u8>,
    read_to: usize,
    patterns: Vec<Pattern>,
}

impl Message {
    /// The next value. Both ends are the same build, so it is of the type that is expected.
    pub fn take<T: DeserializeOwned>(&mut self) -> T {
        let read =
            transfer::with_attachments(&mut self.patterns, || postcard::take_from_bytes(&self.bytes[self.read_to..]));
        let (value, rest) = read.expect("a message can be read");
        self.read_to = self.bytes.len() - rest.len();
        value
    }
}

/// Keeps the last few of the patterns of a message, which are at these places.
fn remember(patterns: &mut Vec<Pattern>, places: &[usize]) {
    let others = (0..patterns.len()).filter(|place| !places.contains(place));
    let order: Vec<usize> = others.chain(places.iter().copied()).filter(|&place| !patterns[place].is_empty()).collect();
    *patterns = order[order.len().saturating_sub(REMEMBERED)..].iter().map(|&place| patterns[place].clone()).collect();
}

impl Link {
    pub fn send(&mut self, value: &impl Serialize) {
        let mut patterns = Vec::new();
        let body =
            transfer::with_attachments(&mut patterns, || postcard::to_stdvec(value)).expect("a message can be written");
        let mut places = Vec::new();
        for pattern in patterns {
            places.push(transfer::place_among(&self.sent, &pattern).unwrap_or_else(|| {
                self.sent.push(pattern.clone());
                self.queue(transfer::chunks(pattern), CHUNK);
                self.sent.len() - 1
            }));
        }
        remember(&mut self.sent, &places);
        let mut frame = postcard::to_stdvec(&places).expect("numbers can be written");
        frame.extend(body);
        self.queue(std::iter::once(frame), VALUE);
    }

    fn queue(&mut self, frames: impl Iterator<Item = Vec<u8>> + 'static, kind: u8) {
        self.outbox.push_back(Box::new(frames.map(move |mut frame| {
            frame.push(kind);
            frame
        })));
    }

    pub fn next_frame(&mut self) -> Option<Vec<u8>> {
        loop {
            match self.outbox.front_mut()?.next() {
                Some(frame) => return Some(frame),
                None => _ = self.outbox.pop_front(),
            }
        }
    }

    /// Returns a message if this frame is its last.
    pub fn receive(&mut self, mut frame: Vec<u8>) -> Option<Message> {
        if frame.pop()? == CHUNK {
            self.received.extend(self.assembler.add(&frame));
            return None;
        }
        let mut message = Message { bytes: frame, read_to: 0, patterns: Vec::new() };
        let places: Vec<usize> = message.take();
        message.patterns = places.iter().map(|&place| self.received[place].clone()).collect();
        remember(&mut self.received, &places);
        Some(message)
    }
}
