//! The clips of models, from the models themselves or from what `rigs --json` printed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use enemy_attacks_core::json::{self, Diagnostic, quoted};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{files_in, has_extension, model, read, unreadable};
use crate::console::{Console, Outcome};

const MODELS: [&str; 2] = ["glb", "gltf"];

/// Seconds by clip name.
pub type Clips = BTreeMap<String, f64>;

#[derive(Clone)]
pub struct Model {
    pub clips: Clips,
    /// The names of its bones and its other nodes. What `rigs --json` prints has none.
    pub bones: Option<BTreeSet<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct Seconds(#[schemars(range(min = 0))] f64);

/// Each model at `paths`, by model id: its file's name without the extension.
pub fn rigs(paths: &[PathBuf], console: &mut Console) -> Outcome<BTreeMap<String, Model>> {
    let mut rigs = BTreeMap::new();
    for path in paths {
        let files = if path.is_dir() { files_in(path, &MODELS)? } else { vec![path.clone()] };
        for file in files {
            for (id, model) in models_of(&file, console)? {
                if rigs.entry(id.clone()).or_insert_with(|| model.clone()).clips != model.clips {
                    let message = format!("another model {} has other clips", quoted(&id));
                    let fix = "give each file the name of its model_id";
                    console.error(&file, Diagnostic::error("", 0..0, &message, fix));
                }
            }
        }
    }
    Ok(rigs)
}

/// The file of the model `id`, if `path` is that or a folder that holds it.
pub fn file_of(path: &Path, id: &str) -> Option<PathBuf> {
    let files = if path.is_dir() { files_in(path, &MODELS).ok()? } else { vec![path.into()] };
    files.into_iter().find(|it| has_extension(it, &MODELS) && it.file_stem() == Some(id.as_ref()))
}

fn models_of(file: &Path, console: &mut Console) -> Outcome<Vec<(String, Model)>> {
    if !has_extension(file, &MODELS) {
        let listed = json::read::<BTreeMap<String, BTreeMap<String, Seconds>>>(&read(file)?);
        let listed = console.record(file, listed).into_iter().flatten();
        let plain = |(name, Seconds(seconds))| (name, seconds);
        return Ok(listed
            .map(|(model, it)| {
                (model, Model { clips: it.into_iter().map(plain).collect(), bones: None })
            })
            .collect());
    }
    let id = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    match model::read(&fs::read(file).map_err(|error| unreadable(file, &error))?) {
        Ok(model) => Ok(vec![(id, model)]),
        Err(fault) => {
            let message = format!("not a usable glTF model: {fault}");
            console.error(file, Diagnostic::error("", 0..0, &message, fault.fix()));
            Ok(Vec::new())
        }
    }
}
