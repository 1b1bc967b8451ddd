//! A save's outer form: a header that tells what the bytes are and that they are whole, and then
//! postcard's encoding as one LZ4 block.

use super::{Refusal, VERSION};

const MAGIC: [u8; 4] = *b"EATK";
/// The magic, and four numbers of 32 bits: the version, the packed and the unpacked length, and a
/// CRC-32 of all else.
const HEADER: usize = 20;
/// The most bytes that a save unpacks to, and the most for each that it is given.
pub const MOST_BYTES: usize = 32 << 20;
const MOST_SWELLING: usize = 64;

pub fn seal(payload: &[u8]) -> Vec<u8> {
    let mut packed = lz4_flex::block::compress(payload);
    // Zeros after the block keep even a save of many like things within the limit.
    let block = packed.len();
    packed.resize(block.max(payload.len().div_ceil(MOST_SWELLING)), 0);
    let mut bytes = Vec::with_capacity(HEADER + packed.len());
    bytes.extend(MAGIC);
    for number in [VERSION, block as u32, payload.len() as u32] {
        bytes.extend(number.to_le_bytes());
    }
    bytes.extend(checksum(&bytes, &packed).to_le_bytes());
    bytes.extend(packed);
    bytes
}

pub fn open(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(&a, b)| a == b) {
        return Err(Refusal::NotASave);
    }
    let (header, packed) = bytes.split_first_chunk::<HEADER>().ok_or(Refusal::CutShort)?;
    let [_, version, block, length, sum] =
        std::array::from_fn(|place| u32::from_le_bytes(header.as_chunks().0[place]));
    if version > VERSION {
        return Err(Refusal::Newer(version));
    }
    let block = packed.get(..block as usize).ok_or(Refusal::CutShort)?;
    if version != VERSION || sum != checksum(&header[..HEADER - 4], packed) {
        return Err(Refusal::Changed);
    }
    let length = length as usize;
    if length > MOST_BYTES.min(packed.len().saturating_mul(MOST_SWELLING)) {
        return Err(Refusal::Impossible("it unpacks to too many bytes"));
    }
    let mut payload = vec![0; length];
    let is_whole =
        lz4_flex::block::decompress_into(block, &mut payload).is_ok_and(|it| it == length);
    is_whole.then_some(payload).ok_or(Refusal::Impossible("it does not unpack"))
}

fn checksum(header: &[u8], packed: &[u8]) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(header);
    sum.update(packed);
    sum.finalize()
}
