//! Packs the tables into an export of selected scenes or resources. Godot would leave them out,
//! since nothing depends on a file that is only named by its path.

use std::collections::BTreeSet;

use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{EditorExportPlugin, EditorExportPreset, FileAccess, IEditorExportPlugin};
use godot::prelude::*;

use crate::convert::to_text;
use crate::settings::TABLE_PATHS;

/// Internal to Enemy Attacks.
#[derive(GodotClass)]
#[class(init, tool, base = EditorExportPlugin, rename = EnemyAttacksInternalTableExport)]
pub struct TableExport {
    base: Base<EditorExportPlugin>,
    /// The JSON files that this export has so far, so that none goes in twice.
    packed: BTreeSet<String>,
}

#[godot_api]
impl IEditorExportPlugin for TableExport {
    fn get_name(&self) -> GString {
        "Enemy Attacks tables".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        self.packed.clear();
        let Some(preset) = self.selective_preset() else { return };
        for setting in TABLE_PATHS {
            self.pack(to_text(&preset.get_project_setting(setting.name)));
        }
    }

    fn export_file(&mut self, path: GString, kind: GString, _: PackedStringArray) {
        if kind == "JSON" && !self.packed.insert(path.to_string()) {
            self.base_mut().skip();
        } else if kind == "PackedScene" && self.selective_preset().is_some() {
            registry_tables(&path).into_iter().for_each(|table| self.pack(table));
        }
    }

    // Godot requires these three, and calls none unless a plugin asks it to.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl TableExport {
    /// Any other kind of preset has the tables already, unless it leaves them out on purpose.
    fn selective_preset(&self) -> Option<Gd<EditorExportPreset>> {
        let selective =
            [ExportFilter::EXPORT_SELECTED_SCENES, ExportFilter::EXPORT_SELECTED_RESOURCES];
        self.base().get_export_preset().filter(|it| selective.contains(&it.get_export_filter()))
    }

    fn pack(&mut self, path: String) {
        let is_in_project = path.starts_with("res://") && FileAccess::file_exists(&path);
        if is_in_project && self.packed.insert(path.clone()) {
            self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
        }
    }
}

/// The `table_path` of each `EnemyAttackRegistry` in a scene. A node that overrides one of an
/// instanced scene has no type there.
fn registry_tables(scene: &GString) -> Vec<String> {
    let state = try_load::<PackedScene>(scene).ok().and_then(|scene| scene.get_state());
    let Some(state) = state else { return Vec::new() };
    let nodes = (0..state.get_node_count()).filter(|&node| {
        matches!(&*state.get_node_type(node).to_string(), "EnemyAttackRegistry" | "")
    });
    let table_of = |node| {
        let mut properties = 0..state.get_node_property_count(node);
        let index =
            properties.find(|&it| state.get_node_property_name(node, it) == "table_path")?;
        Some(to_text(&state.get_node_property_value(node, index)))
    };
    nodes.filter_map(table_of).collect()
}
