//! What the puppets of 3D and 2D share: a host's frames as bytes, and playing them back.
//!
//! A frame holds whole numbers alone, so whatever another player sends is a usable value.

mod history;
mod playback;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use history::{Ended, History};
pub use playback::{Moment, Playback};

use crate::stored::{Refusal, VERSION};

/// The upper half of a frame's first byte. The lower is the format's version.
#[derive(Debug, Clone, Copy)]
pub enum Sender {
    Enemy = 0xE0,
    Guard = 0xD0,
}

/// No frame is longer.
const LONGEST: usize = 256;

/// Its first byte, the host's milliseconds and the frame, and then 16 bits of their CRC-32.
pub fn encode(sender: Sender, seconds: f64, frame: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64);
    bytes.push(sender as u8 | VERSION as u8);
    bytes.extend(((seconds * 1e3).round() as u64 as u16).to_le_bytes());
    let mut bytes = postcard::to_extend(frame, bytes).unwrap_or_default();
    bytes.extend(checksum(&bytes));
    bytes
}

/// The host's milliseconds, which go round, and the frame.
pub fn decode<F: DeserializeOwned>(sender: Sender, bytes: &[u8]) -> Result<(u16, F), Refusal> {
    let is_ours = |first: &u8| first & 0xF0 == sender as u8 && bytes.len() <= LONGEST;
    let version =
        u32::from(bytes.first().copied().filter(is_ours).ok_or(Refusal::NotASave)? & 0x0F);
    if version > VERSION {
        return Err(Refusal::Newer(version));
    }
    let [_, low, high, frame @ .., _, _] = bytes else { return Err(Refusal::CutShort) };
    let (checked, sum) = bytes.split_at(bytes.len() - 2);
    match postcard::take_from_bytes(frame) {
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err(Refusal::CutShort),
        Ok((frame, [])) if sum == checksum(checked) => {
            Ok((u16::from_le_bytes([*low, *high]), frame))
        }
        _ => Err(Refusal::Changed),
    }
}

/// Seconds as a frame holds them.
pub fn millis(seconds: f64) -> u32 {
    (seconds * 1e3).round() as u32
}

pub fn seconds(millis: u32) -> f64 {
    f64::from(millis) / 1e3
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_le_bytes()
}
