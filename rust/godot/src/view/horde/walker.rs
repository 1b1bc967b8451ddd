//! A 3D horde's mesh, and the stock shader that makes it walk.

use enemy_attacks_core::clips::Rig;
use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::mesh::ArrayType;
use godot::classes::{BaseMaterial3D, Material, Mesh, Shader, ShaderMaterial};
use godot::prelude::*;

use super::Warn;
use super::copies::{Copies, Extra};
use crate::convert::{to_number, to_text};

const SHADER: &str = include_str!("../../../../../addons/enemy_attacks/horde/walker.gdshader");
/// In the order in which the stock shader knows them.
const STOCK_CLIPS: [(&str, f64); 5] =
    [("idle", 1.6), ("walk", 0.6), ("attack", 0.8), ("hurt", 0.3), ("death", 0.8)];

#[derive(Clone, PartialEq)]
pub struct Walker {
    pub mesh: Option<Gd<Mesh>>,
    pub scale: f32,
    /// 1 if the mesh faces along +Z, and -1 along -Z.
    pub front: f32,
    pub clip_lengths: AnyDictionary,
}

impl Walker {
    pub fn rig(&self, warn: Warn) -> Rig {
        if self.clip_lengths.is_empty() {
            return Rig::new(STOCK_CLIPS);
        }
        let clips: Vec<_> = self.clip_lengths.iter_shared().collect();
        Rig::new(clips.iter().map(|(name, length)| {
            let name = to_text(name);
            let seconds = to_number(length).filter(|it| (0.0..=3600.0).contains(it));
            if seconds.is_none() {
                warn(&format!(
                    "clip_lengths gives {name:?} the length {length}, so that clip lasts a second. \
                     Make it a number of seconds from 0 to 3600."
                ));
            }
            (name, seconds.unwrap_or(1.0))
        }))
    }

    pub(super) fn copies(&self) -> Option<Copies> {
        let mut mesh = self.mesh.clone()?;
        let bounds = mesh.get_aabb();
        let mut shader = Shader::new_gd();
        shader.set_code(SHADER);
        let dressed = |mesh: &Gd<Mesh>, surface| {
            self.material(mesh.surface_get_material(surface), &shader, bounds)
        };
        // A primitive mesh has one surface, whose material cannot be set in this way.
        let only = (mesh.get_surface_count() == 1).then(|| dressed(&mesh, 0));
        if only.is_none() {
            mesh = mesh.duplicate_resource();
            for surface in 0..mesh.get_surface_count() {
                let material = dressed(&mesh, surface);
                mesh.surface_set_material(surface, &material);
            }
        }
        let has_colors = |surface| {
            let colors = mesh.surface_get_arrays(surface).get(ArrayType::COLOR.ord() as usize);
            colors.is_some_and(|it| !it.is_nil())
        };
        let is_colored = (0..mesh.get_surface_count()).any(has_colors);
        let extra = if is_colored { Extra::WhiteAndCustom } else { Extra::Custom };
        let mut copies = Copies::spatial(&mesh, only, extra);
        copies.reach = (bounds.position.length() + bounds.size.length()) * self.scale.max(1.0);
        Some(copies)
    }

    /// A surface keeps a shader of its own, and otherwise its colour and texture.
    fn material(
        &self,
        own: Option<Gd<Material>>,
        shader: &Gd<Shader>,
        bounds: Aabb,
    ) -> Gd<Material> {
        let plain = match own.map(Gd::try_cast::<BaseMaterial3D>) {
            Some(Err(own)) => return own,
            own => own.and_then(Result::ok),
        };
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(shader);
        let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
        set("feet", bounds.position.y.to_variant());
        set("height", bounds.size.y.max(1e-3).to_variant());
        set("size", self.scale.to_variant());
        set("front", self.front.to_variant());
        if let Some(plain) = plain {
            set("albedo", plain.get_albedo().to_variant());
            set("albedo_texture", plain.get_texture(TextureParam::ALBEDO).to_variant());
            set("has_vertex_colors", plain.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR).to_variant());
        }
        material.upcast()
    }
}
