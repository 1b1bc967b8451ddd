//! The clips and the bones of a GLB or glTF file, named as Godot's importer names them by default.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use enemy_attacks_core::json::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::rigs::{Clips, Model};

/// A GLB file starts with `glTF`, a version and its own length.
const HEADER: usize = 12;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it is a Git LFS pointer")]
    Pointer,
    #[error("the file is cut short")]
    Short,
    #[error(transparent)]
    Container(#[from] gltf::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the key times of the clip {} have no `max`", quoted(.0))]
    NoLength(String),
}

impl Fault {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Pointer => "run `git lfs pull`",
            _ => "export it again as glTF 2.0",
        }
    }
}

/// Only what clips and bones need. The `gltf` crate's own types refuse extensions that Godot takes.
#[derive(Deserialize)]
pub struct Gltf {
    #[serde(rename = "asset")]
    _asset: IgnoredAny,
    #[serde(default)]
    animations: Vec<Animation>,
    #[serde(default)]
    accessors: Vec<Value>,
    #[serde(default)]
    nodes: Vec<Node>,
    #[serde(default)]
    skins: Vec<Skin>,
}

#[derive(Deserialize)]
struct Node {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Skin {
    #[serde(default)]
    joints: Vec<usize>,
}

#[derive(Deserialize)]
struct Animation {
    #[serde(default)]
    name: String,
    channels: Vec<Channel>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Channel {
    sampler: usize,
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
}

pub fn read(bytes: &[u8]) -> Result<Model, Fault> {
    let model: Gltf = serde_json::from_slice(&parts(bytes)?.0)?;
    let length = |(name, place): (String, usize)| {
        let animation = &model.animations[place];
        let seconds =
            model.length(animation).ok_or_else(|| Fault::NoLength(animation.name.clone()))?;
        Ok((name, (seconds * 1e6).round() / 1e6))
    };
    let clips = clip_places(&model).into_iter().map(length).collect::<Result<Clips, Fault>>()?;
    Ok(Model { clips, bones: Some(node_names(&model).into_iter().flatten().collect()) })
}

type Bytes<'a> = Cow<'a, [u8]>;

/// Its JSON, and the buffer of a GLB file.
pub fn parts(bytes: &[u8]) -> Result<(Bytes<'_>, Option<Bytes<'_>>), Fault> {
    match bytes {
        [b'g', b'l', b'T', b'F', ..] => {
            // The crate trusts the length in the header.
            let length = bytes.get(8..HEADER).and_then(|it| it.try_into().ok());
            if !(HEADER..=bytes.len()).contains(&(length.map_or(0, u32::from_le_bytes) as usize)) {
                return Err(Fault::Short);
            }
            let glb = gltf::Glb::from_slice(bytes)?;
            Ok((glb.json, glb.bin))
        }
        _ if bytes.starts_with(b"version https://git-lfs") => Err(Fault::Pointer),
        [0xef, 0xbb, 0xbf, text @ ..] | text => Ok((text.into(), None)),
    }
}

/// A bone's name may hold more of what a node's may not.
pub fn node_names(model: &Gltf) -> Vec<Option<String>> {
    let joints: HashSet<_> = model.skins.iter().flat_map(|skin| &skin.joints).collect();
    let name = |(index, node): (usize, &Node)| {
        let forbidden = if joints.contains(&index) { ":/" } else { ".:@/\"%" };
        Some(node.name.as_ref()?.replace(|it| forbidden.contains(it), "_"))
    };
    model.nodes.iter().enumerate().map(name).collect()
}

/// The place of each clip among the animations, by its name.
pub fn clip_places(model: &Gltf) -> BTreeMap<String, usize> {
    // Godot numbers the unnamed ones apart, even if that puts one in a named one's place.
    let (mut named, mut unnamed) = <(UniqueNames, UniqueNames)>::default();
    let mut clips = BTreeMap::new();
    for (place, animation) in model.animations.iter().enumerate() {
        let name = match animation.name.as_str() {
            "" => unnamed.claim("Animation"),
            written => named.claim(written),
        };
        clips.insert(name, place);
    }
    for name in clips.keys().cloned().collect::<Vec<_>>() {
        let plain = ["loop_mode", "loop", "cycle"].into_iter().fold(name.clone(), without_hint);
        if !plain.is_empty() && !clips.contains_key(&plain) {
            let place = clips.remove(&name);
            clips.extend(place.map(|place| (plain, place)));
        }
    }
    clips
}

impl Gltf {
    /// The time of the last key. glTF requires key times to state their `max`.
    fn length(&self, animation: &Animation) -> Option<f64> {
        animation.channels.iter().try_fold(0.0, |longest: f64, channel| {
            let times = self.accessors.get(animation.samplers.get(channel.sampler)?.input)?;
            Some(longest.max(times["max"][0].as_f64()?))
        })
    }
}

#[derive(Default)]
struct UniqueNames {
    taken: HashSet<String>,
    last_number: HashMap<String, u32>,
}

impl UniqueNames {
    /// `written` without what Godot forbids in a name, and numbered from 2 if it is taken.
    fn claim(&mut self, written: &str) -> String {
        let stem = written.replace(['.', ':', '@', '/', '"', '%', ',', '['], "_");
        let number = self.last_number.entry(stem.clone()).or_insert(1);
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    }
}

/// `name` without an import hint such as `-loop`, which a number may follow.
fn without_hint(name: String, hint: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c <= ' ' || c == '_');
    let (number, lower) = (&name[stem.len()..], stem.to_ascii_lowercase());
    if lower.contains(&format!("${hint}")) {
        return stem.replace(&format!("${hint}"), "") + number;
    }
    match lower.strip_suffix(hint).and_then(|rest| rest.strip_suffix(['-', '_'])) {
        Some(rest) => format!("{}{number}", &stem[..rest.len()]),
        None => name,
    }
}
