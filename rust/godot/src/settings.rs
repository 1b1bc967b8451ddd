//! The addon's project settings.

use enemy_attacks_core::fairness::Player;
use enemy_attacks_core::json;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use serde_json::json;

use crate::convert::{to_number, to_text};

/// A setting that names a file or a folder.
pub struct Setting {
    pub name: &'static str,
    pub default: &'static str,
}

pub const TABLE_PATH: Setting =
    Setting { name: "enemy_attacks/table_path", default: "res://data/enemy_attacks.json" };
pub const LOGICS_PATH: Setting =
    Setting { name: "enemy_attacks/logics_path", default: "res://data/enemy_logics.json" };
pub const BOSSES_PATH: Setting = Setting { name: "enemy_attacks/bosses_path", default: "" };
/// Those that name a file which an exported game reads.
pub const TABLE_PATHS: [Setting; 3] = [TABLE_PATH, LOGICS_PATH, BOSSES_PATH];
const ARENAS_FOLDER: Setting =
    Setting { name: "enemy_attacks/room/arenas_folder", default: "res://arenas" };
const STATS_FOLDER: Setting =
    Setting { name: "enemy_attacks/room/stats_folder", default: "res://data/enemies" };
const SCENES_FOLDER: Setting =
    Setting { name: "enemy_attacks/room/scenes_folder", default: "res://enemies" };
pub const MODELS_FOLDER: Setting =
    Setting { name: "enemy_attacks/room/models_folder", default: "res://models" };
/// The folder of a setting for each field of a [`Player`].
const PLAYER: &str = "enemy_attacks/room/player";

pub fn declare() {
    TABLE_PATHS.iter().for_each(|it| it.declare(PropertyHint::FILE_PATH, "*.json"));
    ARENAS_FOLDER.declare(PropertyHint::DIR, "");
    STATS_FOLDER.declare(PropertyHint::DIR, "");
    SCENES_FOLDER.declare(PropertyHint::DIR, "");
    MODELS_FOLDER.declare(PropertyHint::DIR, "");
    for (key, usual) in usual_player() {
        let usual = usual.as_f64().unwrap_or_default().to_variant();
        declare_one(
            &format!("{PLAYER}/{key}"),
            &usual,
            PropertyHint::RANGE,
            "0,10,0.01,or_greater",
        );
    }
}

/// The player that the room judges attacks for. A value that is out of range takes its default.
pub fn player() -> Player {
    let mut values = usual_player();
    for (key, value) in &mut values {
        let own =
            ProjectSettings::singleton().get_setting_with_override(&format!("{PLAYER}/{key}"));
        *value = to_number(&own).filter(|it| it.is_finite()).map_or(value.take(), Into::into);
    }
    json::read(json!(values).to_string().as_bytes()).value.unwrap_or_default()
}

fn usual_player() -> json::Object {
    json!(Player::USUAL).as_object().cloned().unwrap_or_default()
}

impl Setting {
    pub fn get(&self) -> String {
        to_text(&ProjectSettings::singleton().get_setting_with_override(self.name))
    }

    fn declare(&self, hint: PropertyHint, hint_string: &str) {
        declare_one(self.name, &self.default.to_variant(), hint, hint_string);
    }
}

/// Lists a setting in the editor. A project that keeps the default saves nothing.
fn declare_one(name: &str, default: &Variant, hint: PropertyHint, hint_string: &str) {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, default);
    }
    settings.set_initial_value(name, default);
    settings.set_as_basic(name, true);
    let info: VarDictionary = vdict! {
        "name" => name,
        "type" => default.get_type().ord(),
        "hint" => hint.ord(),
        "hint_string" => hint_string,
    };
    settings.add_property_info(&info);
}
