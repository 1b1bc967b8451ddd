//! The addon's project settings.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::convert::to_text;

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

pub fn declare() {
    TABLE_PATHS.iter().for_each(|it| it.declare(PropertyHint::FILE_PATH, "*.json"));
    ARENAS_FOLDER.declare(PropertyHint::DIR, "");
    STATS_FOLDER.declare(PropertyHint::DIR, "");
    SCENES_FOLDER.declare(PropertyHint::DIR, "");
    MODELS_FOLDER.declare(PropertyHint::DIR, "");
}

impl Setting {
    pub fn get(&self) -> String {
        to_text(&ProjectSettings::singleton().get_setting_with_override(self.name))
    }

    /// Lists it in the editor. A project that keeps the default saves nothing.
    fn declare(&self, hint: PropertyHint, hint_string: &str) {
        let (mut settings, default) = (ProjectSettings::singleton(), self.default.to_variant());
        if !settings.has_setting(self.name) {
            settings.set_setting(self.name, &default);
        }
        settings.set_initial_value(self.name, &default);
        settings.set_as_basic(self.name, true);
        let info: VarDictionary = vdict! {
            "name" => self.name,
            "type" => VariantType::STRING.ord(),
            "hint" => hint.ord(),
            "hint_string" => hint_string,
        };
        settings.add_property_info(&info);
    }
}
