//! From bytes to text and back again.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Diagnostic, MAX_BYTES};

/// How a file's characters are stored.
#[derive(Debug, Clone, Copy)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_bom: bool,
}

/// The text of a file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Encoding), Box<Diagnostic>> {
    if bytes.len() > MAX_BYTES {
        let fix = "check that this is the right file";
        return Err(Diagnostic::error("", 0..0, "the file is larger than 64 MiB", fix).into());
    }
    // Files in UTF-16 with no mark opened in the first release, so they still must.
    let unmarked = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, charset, is_malformed) = unmarked.decode(bytes);
    if is_malformed || text.trim_start_matches('{').starts_with('\0') {
        return Err(malformed(bytes, &text, charset).into());
    }
    Ok((text, Encoding { charset, has_bom: encoding_rs::Encoding::for_bom(bytes).is_some() }))
}

fn malformed(bytes: &[u8], text: &str, charset: &'static encoding_rs::Encoding) -> Diagnostic {
    let message = match bytes.get(encoding_rs::Encoding::utf8_valid_up_to(bytes)) {
        Some(byte) if charset == UTF_8 => format!(
            "byte 0x{byte:02x} is not UTF-8, and which older encoding it is in cannot be told"
        ),
        _ => "the file is neither UTF-8 nor UTF-16".into(),
    };
    let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
    Diagnostic::error(text, span, &message, "save the file as UTF-8")
}

impl Encoding {
    /// The bytes that [`decode`] would read as `text`. `encoding_rs` writes no UTF-16.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = [if self.has_bom { "\u{feff}" } else { "" }, text].concat();
        if self.charset == UTF_8 {
            return text.into_bytes();
        }
        let bytes = if self.charset == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        text.encode_utf16().flat_map(bytes).collect()
    }

    /// What a strict JSON reader would object to.
    pub fn oddity(self) -> Option<&'static str> {
        match self.charset == UTF_8 {
            true => self.has_bom.then_some("the file starts with a byte-order mark"),
            false => Some("the file is UTF-16"),
        }
    }
}
