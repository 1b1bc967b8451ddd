//! What the "Make Enemy" form asks of the core, in the editor and in the room.

use std::io::ErrorKind;
use std::path::PathBuf;

use enemy_attacks_core::json::{Document, Format, read_bounded, write_if_unchanged};
use enemy_attacks_core::maker::{self, ActiveFrames, Figure, Offer, Recipe, Swing};
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::Table;
use godot::prelude::*;
use serde_json::{Value, json};

use super::files::{self, fault, on_disk};
use crate::convert::{to_core, to_dictionary, to_text};

const NEW_TABLE: &[u8] = b"{\n  \"schema_version\": 1\n}\n";

/// Internal to Enemy Attacks. It may change in any release, so do not use it.
///
/// A method that can fail returns why, or an empty string.
#[derive(GodotClass)]
#[class(init, tool, rename = EnemyAttacksInternalMaker)]
pub struct Maker {
    table_path: GString,
    is_of_guards: bool,
    offers: Vec<Offer>,
}

#[godot_api]
impl Maker {
    /// Reads the presets of the attack table at `path`, or of the 2D one. The file may be missing.
    #[func]
    fn open(&mut self, path: GString, is_of_guards: bool) -> GString {
        (self.table_path, self.is_of_guards) = (path, is_of_guards);
        let read = if is_of_guards { Offer::all_of_logics } else { Offer::all_of_table };
        self.offers.clear();
        fault(self.read_table().map(|(_, document)| self.offers = read(&document)))
    }

    /// Each preset's `name`, `summary` and whether it `shoots`.
    #[func]
    fn presets(&self) -> VarArray {
        self.offers.iter().map(|offer| to_dictionary(offer).to_variant()).collect()
    }

    /// The `poses` and the `attacks` that a preset would play of these clips.
    #[func]
    fn guess(&self, preset: GString, clips: PackedStringArray) -> VarDictionary {
        let names: Vec<_> = clips.as_slice().iter().map(GString::to_string).collect();
        to_dictionary(&self.offer(&preset).map(|offer| offer.guess(&names)))
    }

    /// The `radius`, `height` and `lift` of a body with these points. Empty if they have no height.
    #[func]
    fn measure_figure(points: PackedVector3Array) -> VarDictionary {
        to_dictionary(&Figure::of(&to_points(&points)))
    }

    /// The window and the reach of a clip in which points take these paths. Empty if none strikes.
    #[func]
    fn measure_swing(paths: Array<PackedVector3Array>, seconds: f64, height: f64) -> VarDictionary {
        let paths: Vec<_> = paths.iter_shared().map(|path| to_points(&path)).collect();
        to_dictionary(&Swing::of(&paths, seconds, height))
    }

    /// The active frames and the reach of a sprite's clip. Empty if no frame reaches out.
    #[func]
    fn measure_frames(fronts: PackedFloat64Array, idle_front: f64) -> VarDictionary {
        to_dictionary(&ActiveFrames::of(fronts.as_slice(), idle_front))
    }

    /// The `entry`, as JSON, and the `stats` of the enemy that the JSON `recipe` describes.
    #[func]
    fn plan(&self, preset: GString, recipe: GString) -> VarDictionary {
        let recipe = serde_json::from_str::<Recipe>(&recipe.to_string()).ok();
        to_dictionary(&self.offer(&preset).zip(recipe).map(|(offer, recipe)| {
            let entry = recipe.entry(offer);
            json!({ "entry": entry.to_string(), "attacks": entry["attacks"], "stats": recipe.stats(offer) })
        }))
    }

    /// Whether an entry of this `id` would take the place of another.
    #[func]
    fn has_entry(&self, id: GString) -> bool {
        let id = id.to_string();
        self.read_table().is_ok_and(|(_, document)| match self.is_of_guards {
            true => {
                Logics::parse(&document.to_bytes()).value.is_some_and(|it| it.find(&id).is_ok())
            }
            false => document.get(&maker::section(false).key(&id)).is_some(),
        })
    }

    /// Writes the `texts` of files by their paths, and then the entry. All are written, or none.
    #[func]
    fn write(&self, id: GString, entry: GString, texts: VarDictionary) -> GString {
        let mut replaced = Vec::new();
        let result = self.write_all(&id.to_string(), &entry.to_string(), &texts, &mut replaced);
        for (file, old) in replaced.into_iter().filter(|_| result.is_err()) {
            // The first fault is the one to tell.
            _ = match old {
                Some(old) => files::write(&file, &old).is_ok(),
                None => std::fs::remove_file(&file).is_ok(),
            };
        }
        fault(result)
    }
}

impl Maker {
    fn offer(&self, name: &GString) -> Option<&Offer> {
        self.offers.iter().find(|offer| *name == offer.name.as_str())
    }

    fn format(&self) -> &'static Format {
        if self.is_of_guards { Logics::format() } else { Table::format() }
    }

    /// The file's bytes, if there is one, and the table to add to.
    fn read_table(&self) -> Result<(Option<Vec<u8>>, Document), String> {
        let path = &self.table_path;
        let bytes = read_if_there(&on_disk(path))?;
        let document = Document::parse(bytes.as_deref().unwrap_or(NEW_TABLE), self.format());
        Ok((bytes, document.map_err(|fault| format!("{path}:{fault}"))?))
    }

    fn write_all(
        &self,
        id: &str,
        entry: &str,
        texts: &VarDictionary,
        replaced: &mut Vec<(PathBuf, Option<Vec<u8>>)>,
    ) -> Result<(), String> {
        let (path, (old, mut document)) = (&self.table_path, self.read_table()?);
        let entry: Value = serde_json::from_str(entry).map_err(|fault| fault.to_string())?;
        maker::add_entry(&mut document, self.is_of_guards, id, &entry)
            .map_err(|fault| format!("{path} cannot take the entry: {fault}"))?;
        for (path, text) in texts.iter_shared() {
            let file = on_disk(&path.stringify());
            let old = read_if_there(&file)?;
            files::write(&file, to_text(&text).as_bytes())?;
            replaced.push((file, old));
        }
        let file = on_disk(path);
        let write = || write_if_unchanged(&file, old.as_deref(), &document.to_bytes());
        let is_written = files::in_its_folder(&file, write)?;
        is_written.then_some(()).ok_or_else(|| format!("{path} has just changed on disk"))
    }
}

fn read_if_there(file: &std::path::Path) -> Result<Option<Vec<u8>>, String> {
    match read_bounded(file) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(format!("{}: {cause}", file.display())),
    }
}

fn to_points(points: &PackedVector3Array) -> Vec<glam::DVec3> {
    points.as_slice().iter().copied().map(to_core).collect()
}
