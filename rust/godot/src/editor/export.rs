//! Tells the export dialog when the game would start without the extension. Godot itself only
//! warns, or says nothing.

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::{
    ConfigFile, EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::global::Error;
use godot::prelude::*;

use super::table_export::TableExport;

const MANIFEST: &str = "enemy_attacks.gdextension";
const LIBRARIES: &str = "libraries";
const CATEGORY: &str = "Enemy Attacks";
const EXTENSIONS_SUPPORT: &str = "variant/extensions_support";
/// The feature tags of processors. One export may be for several.
const ARCHITECTURES: [&str; 8] =
    ["x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "loongarch64", "wasm32"];

/// Internal to Enemy Attacks. It adds its export plugins to the editor.
#[derive(GodotClass)]
#[class(init, tool, base = EditorPlugin, rename = EnemyAttacksInternalExportPlugin)]
struct Plugin {
    base: Base<EditorPlugin>,
    added: Vec<Gd<EditorExportPlugin>>,
}

#[godot_api]
impl IEditorPlugin for Plugin {
    fn enter_tree(&mut self) {
        for plugin in [Check::new_gd().upcast(), TableExport::new_gd().upcast()] {
            self.base_mut().add_export_plugin(&plugin);
            self.added.push(plugin);
        }
    }

    fn exit_tree(&mut self) {
        for plugin in std::mem::take(&mut self.added) {
            self.base_mut().remove_export_plugin(&plugin);
        }
    }
}

/// Internal to Enemy Attacks. It reports an export in which the addon could not load.
#[derive(GodotClass)]
#[class(init, tool, base = EditorExportPlugin, rename = EnemyAttacksInternalExportCheck)]
struct Check {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for Check {
    fn get_name(&self) -> GString {
        // Plugins run in the order of their names, and Godot's own may end the export.
        CATEGORY.into()
    }

    fn export_file(&mut self, path: GString, _type: GString, features: PackedStringArray) {
        if path.get_file() != MANIFEST {
            return;
        }
        let Some(mut platform) = self.base().get_export_platform() else { return };
        let features: Vec<_> = features.as_slice().iter().map(GString::to_string).collect();
        let mut faults = missing_libraries(&path, &platform.get_os_name(), &features);
        if platform.get_os_name() == "Web"
            && !self.base().get_option(EXTENSIONS_SUPPORT).booleanize()
        {
            faults.push(
                "The game will start without enemies. Turn on Extensions Support, under Variant \
                 in this preset's options, and export again."
                    .into(),
            );
        }
        for fault in faults {
            platform.add_message(ExportMessageType::ERROR, CATEGORY, &fault);
        }
    }

    // Godot declares the rest as required, and calls them only for a plugin that asks to customize.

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

/// What to do, for each of the export's processors that has no library.
fn missing_libraries(manifest: &GString, system: &GString, features: &[String]) -> Vec<String> {
    let mut config = ConfigFile::new_gd();
    if config.load(manifest) != Error::OK {
        // Godot reports this itself.
        return Vec::new();
    }
    let (architectures, others): (Vec<_>, Vec<_>) =
        features.iter().map(String::as_str).partition(|tag| ARCHITECTURES.contains(tag));
    let fault = |architecture: &str| {
        let advice = match library(&config, |tag| tag == architecture || others.contains(&tag)) {
            None => "Export for a platform and an architecture that are listed in".to_string(),
            Some(file) if FileAccess::file_exists(&manifest.get_base_dir().path_join(&file)) => {
                return None;
            }
            Some(file) => format!(
                "This copy of the addon was packaged without it. Install the addon's zip for all \
                 platforms. {file} belongs beside"
            ),
        };
        Some(format!("There is no library for {system} on {architecture}. {advice} {manifest}."))
    };
    architectures.into_iter().filter_map(fault).collect()
}

/// The file that Godot chooses: of the keys whose tags all hold, the first with the most.
fn library(config: &Gd<ConfigFile>, holds: impl Fn(&str) -> bool) -> Option<GString> {
    let keys = config.get_section_keys(LIBRARIES);
    let keys = keys.as_slice().iter().map(GString::to_string);
    let fitting = keys.filter(|key| key.split('.').all(&holds));
    let key = fitting.rev().max_by_key(|key| key.split('.').count())?;
    config.get_value(LIBRARIES, &key).try_to().ok()
}
