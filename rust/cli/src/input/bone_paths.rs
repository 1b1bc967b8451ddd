//! Where a bone goes during a clip, from a GLB or glTF file. The model is taken to face along +Z, with
//! its feet at its origin.

use std::fs;
use std::path::Path;

use enemy_attacks_core::clips::{Rig, WantedPath};
use enemy_attacks_core::kit::Kit;
use glam::{DMat4, DQuat, DVec3, DVec4};
use serde::Deserialize;
use serde_json::Value;

use super::model::{self, Gltf};

/// As the game samples them.
const SAMPLES_A_SECOND: f64 = 30.0;
const MOST_INTERVALS: f64 = 3600.0;
/// The `componentType` of 32-bit floats.
const FLOAT: u64 = 5126;

struct File {
    json: Value,
    buffers: Vec<Option<Vec<u8>>>,
}

/// A node's translation, rotation or scale through one clip.
struct Channel {
    times: Vec<f64>,
    values: Vec<DVec4>,
    is_stepped: bool,
}

/// The rig of `kit` with those of the `wanted` paths that `file` gives. A clip that has root motion
/// gets none, since its travel would be part of them.
pub fn add(kit: &Kit, wanted: &[WantedPath], file: &Path) -> Option<Rig> {
    let file = File::read(file)?;
    let named = Gltf::deserialize(&file.json).ok()?;
    let (clips, nodes) = (model::clip_places(&named), model::node_names(&named));
    let (scale, lift) = (kit.entry().model_scale.unwrap_or(1.0), kit.entry().model_offset_y);
    let travels = |clip| wanted.iter().any(|it| it.clip == clip && it.is_root_motion);
    let mut rig = kit.rig().clone();
    for WantedPath { clip, bone, .. } in wanted.iter().filter(|it| !travels(it.clip)) {
        let name = &kit.rig().names()[*clip as usize];
        let path = || {
            let node = nodes.iter().position(|it| it == bone)?;
            file.sample(*clips.get(name)?, node, kit.clip(name)?.length)
        };
        let axis = |place: DMat4| {
            let origin = place.w_axis.truncate() * scale + DVec3::Y * lift;
            (origin, place.y_axis.truncate().normalize_or(DVec3::Y))
        };
        if let Some((bone, path)) = bone.as_ref().zip(path()) {
            rig = rig.with_bone_path(*clip, bone, path.into_iter().map(axis).collect());
        }
    }
    Some(rig)
}

impl File {
    fn read(file: &Path) -> Option<Self> {
        let bytes = fs::read(file).ok()?;
        let (json, own) = model::parts(&bytes).ok()?;
        let json: Value = serde_json::from_slice(&json).ok()?;
        let buffer = |buffer: &Value| match buffer["uri"].as_str() {
            Some(uri) => Some(file.with_file_name(uri))
                .filter(|it| it.is_file())
                .and_then(|it| fs::read(it).ok()),
            None => own.as_deref().map(Vec::from),
        };
        let buffers = json["buffers"].as_array()?.iter().map(buffer).collect();
        Some(Self { json, buffers })
    }

    /// The place of `node` in the model, at even times through the `seconds` of an `animation`.
    fn sample(&self, animation: usize, node: usize, seconds: f64) -> Option<Vec<DMat4>> {
        let nodes = self.json["nodes"].as_array()?;
        let parent = |&child: &usize| {
            let has_it = |it: &Value| {
                it["children"].as_array().is_some_and(|all| all.contains(&child.into()))
            };
            nodes.iter().position(has_it)
        };
        let joints = std::iter::successors(Some(node), parent).take(nodes.len());
        let joints = joints.map(|node| self.joint(animation, node)).collect::<Option<Vec<_>>>()?;
        let intervals = (seconds * SAMPLES_A_SECOND).round().clamp(1.0, MOST_INTERVALS);
        let place = |sample: u32| {
            let time = seconds * f64::from(sample) / intervals;
            joints.iter().fold(DMat4::IDENTITY, |child, [translation, rotation, scale]| {
                let (from, to, share) = rotation.around(time);
                let [from, to] = [from, to].map(|it| DQuat::from_vec4(it).normalize());
                let (scale, translation) = (scale.vector(time), translation.vector(time));
                DMat4::from_scale_rotation_translation(scale, from.slerp(to, share), translation)
                    * child
            })
        };
        Some((0..=intervals as u32).map(place).collect())
    }

    fn joint(&self, animation: usize, node: usize) -> Option<[Channel; 3]> {
        let (own, animation) = (&self.json["nodes"][node], &self.json["animations"][animation]);
        let matrix = <[f64; 16]>::deserialize(&own["matrix"]).map(|it| DMat4::from_cols_array(&it));
        let (scale, rotation, translation) =
            matrix.unwrap_or_default().to_scale_rotation_translation();
        let channel = |key: &str, size: usize, rest: DVec4| {
            let is_its = |it: &&Value| it["target"]["node"] == node && it["target"]["path"] == key;
            let Some(channel) = animation["channels"].as_array()?.iter().find(is_its) else {
                let rest = Vec::<f64>::deserialize(&own[key]).map_or(rest, |it| padded(&it));
                return Some(Channel { times: vec![0.0], values: vec![rest], is_stepped: true });
            };
            let sampler = &animation["samplers"][index(&channel["sampler"])?];
            let (times, numbers) =
                (self.numbers(&sampler["input"], 1)?, self.numbers(&sampler["output"], size)?);
            // A spline has a tangent on each side of a value, and is taken to go straight.
            let each = if sampler["interpolation"] == "CUBICSPLINE" { 3 } else { 1 };
            let values =
                Vec::from_iter(numbers.chunks(size).skip(each / 2).step_by(each).map(padded));
            let is_stepped = sampler["interpolation"] == "STEP";
            (values.len() == times.len() && !times.is_empty()).then_some(Channel {
                times,
                values,
                is_stepped,
            })
        };
        Some([
            channel("translation", 3, translation.extend(0.0))?,
            channel("rotation", 4, rotation.into())?,
            channel("scale", 3, scale.extend(0.0))?,
        ])
    }

    /// All that an accessor holds, whose elements have `size` numbers each.
    fn numbers(&self, accessor: &Value, size: usize) -> Option<Vec<f64>> {
        let accessor = Some(&self.json["accessors"][index(accessor)?])
            .filter(|it| it["componentType"] == FLOAT)?;
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])?];
        let offset = |of: &Value| index(&of["byteOffset"]).unwrap_or(0);
        let buffer = self.buffers.get(index(&view["buffer"])?)?.as_ref()?;
        let (floats, _) = buffer.get(offset(view)..)?.get(offset(accessor)..)?.as_chunks();
        let floats = floats.get(..index(&accessor["count"])?.checked_mul(size)?)?;
        Some(floats.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect())
    }
}

impl Channel {
    /// The values on either side of `time`, and how far that is from the first to the second.
    fn around(&self, time: f64) -> (DVec4, DVec4, f64) {
        let next = self.times.partition_point(|&key| key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let share = (time - self.times[before]) / (self.times[after] - self.times[before]);
        let share = if self.is_stepped || before == after { 0.0 } else { share };
        (self.values[before], self.values[after], share)
    }

    fn vector(&self, time: f64) -> DVec3 {
        let (from, to, share) = self.around(time);
        from.lerp(to, share).truncate()
    }
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn padded(numbers: &[f64]) -> DVec4 {
    DVec4::from_array(std::array::from_fn(|place| numbers.get(place).copied().unwrap_or(0.0)))
}
