use std::borrow::Cow;

use super::{Diagnostic, MAX_BYTES};

const BOM: char = '\u{feff}';
const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// How a file's characters are stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoding {
    pub units: Units,
    pub has_bom: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Units {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// The text of a file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Encoding), Box<Diagnostic>> {
    let refuse = |message, fix| Err(Diagnostic::error("", 0..0, message, fix).into());
    if bytes.len() > MAX_BYTES {
        return refuse("the file is larger than 64 MiB", "check that this is the right file");
    }
    // The first character is ASCII, so without a mark its zero byte tells the order.
    let (units, mark) = match bytes {
        [0xff, 0xfe, 0, 0, ..]
        | [0, 0, 0xfe, 0xff, ..]
        | [1..=0xff, 0, 0, 0, ..]
        | [0, 0, 0, 1..=0xff, ..] => {
            return refuse("the file is UTF-32, or not text", SAVE_AS_UTF8);
        }
        [0xef, 0xbb, 0xbf, ..] => (Units::Utf8, 3),
        [0xff, 0xfe, ..] => (Units::Utf16Le, 2),
        [0xfe, 0xff, ..] => (Units::Utf16Be, 2),
        [1..=0xff, 0, ..] => (Units::Utf16Le, 0),
        [0, 1..=0xff, ..] => (Units::Utf16Be, 0),
        _ => (Units::Utf8, 0),
    };
    let body = &bytes[mark..];
    let text = match units {
        Units::Utf8 => Cow::Borrowed(utf8(body)?),
        Units::Utf16Le => Cow::Owned(utf16(body, u16::from_le_bytes)?),
        Units::Utf16Be => Cow::Owned(utf16(body, u16::from_be_bytes)?),
    };
    Ok((text, Encoding { units, has_bom: mark > 0 }))
}

fn utf8(bytes: &[u8]) -> Result<&str, Box<Diagnostic>> {
    str::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        let message = format!(
            "byte 0x{:02x} is not UTF-8, and which older encoding it is in cannot be told",
            bytes[at]
        );
        let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
        Diagnostic::error(&String::from_utf8_lossy(bytes), span, &message, SAVE_AS_UTF8).into()
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Box<Diagnostic>> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let mut text = String::with_capacity(pairs.len());
    let whole =
        characters.try_for_each(|character| character.map(|character| text.push(character)));
    if whole.is_ok() && odd_byte.is_empty() {
        return Ok(text);
    }
    let message = "the file is UTF-16, and has half a character here";
    Err(Diagnostic::error(&text, text.len()..text.len(), message, SAVE_AS_UTF8).into())
}

impl Encoding {
    /// The bytes that [`decode`] would read as `text` in this encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text: String = self.has_bom.then_some(BOM).into_iter().chain(text.chars()).collect();
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// What a strict JSON reader would object to.
    pub fn oddity(self) -> Option<&'static str> {
        match self.units {
            Units::Utf8 => self.has_bom.then_some("the file starts with a byte-order mark"),
            Units::Utf16Le | Units::Utf16Be => Some("the file is UTF-16"),
        }
    }
}
