//! A 2D horde's SpriteFrames, packed into the one sheet that the stock shader reads.

use enemy_attacks_core::clips::Rig;
use godot::classes::image::Format;
use godot::classes::{
    AtlasTexture, Image, ImageTexture, Material, QuadMesh, Shader, ShaderMaterial, SpriteFrames,
    Texture2D,
};
use godot::prelude::*;

use super::Warn;
use super::copies::{Copies, Extra};

const SHADER: &str = include_str!("../../../../../addons/enemy_attacks/horde/sprite.gdshader");
/// The parts of a clip for each of which the shader is told a frame.
const MOMENTS: i32 = 256;
/// Pixels. Phones take no larger texture.
const LARGEST_SHEET: i32 = 8192;
/// Clear pixels round each frame, so that filtering does not reach the next.
const GUTTER: i32 = 1;

#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub frames: Option<Gd<SpriteFrames>>,
    pub offset: Vector2,
    pub scale: f32,
    /// The node's own, which replaces the stock one.
    pub material: Option<Gd<ShaderMaterial>>,
}

struct Clip {
    name: String,
    /// Each with the seconds for which it shows.
    frames: Vec<(Option<Gd<Texture2D>>, f64)>,
}

impl Clip {
    fn seconds(&self) -> f64 {
        self.frames.iter().map(|(_, seconds)| seconds).sum()
    }

    fn frame_at(&self, share: f64) -> usize {
        let mut left = share * self.seconds();
        let is_past = |(_, seconds): &&(_, f64)| {
            left -= seconds;
            left > 0.0
        };
        self.frames.iter().take_while(is_past).count().min(self.frames.len() - 1)
    }
}

impl Sheet {
    pub fn rig(&self) -> Rig {
        let rig = Rig::new(self.clips().iter().map(|clip| (clip.name.clone(), clip.seconds())));
        // A lone animation, often still called `default`, is how it stands and how it walks.
        let [lone] = rig.names() else { return rig };
        let overrides = ["wat", "wlk", "run"].map(|token| (token.to_owned(), lone.clone()));
        rig.with_overrides(overrides.into())
    }

    pub(super) fn copies(&self, warn: Warn) -> Option<Copies> {
        let clips = self.clips();
        let textures = || clips.iter().flat_map(|clip| &clip.frames).map(|(it, _)| it.as_ref());
        let largest = textures()
            .flatten()
            .map(|it| it.get_size().to_vector2i())
            .reduce(Vector2i::coord_max)?;
        let (cell, count) = (largest + Vector2i::splat(2 * GUTTER), textures().count() as i32);
        let columns = (count * cell.y / cell.x).isqrt().clamp(1, 255);
        let grid = Vector2i::new(columns, (count + columns - 1) / columns);
        let size = grid * cell;
        if size.x.max(size.y) > LARGEST_SHEET || grid.y > 255 {
            warn(&format!(
                "the {count} frames of sprite_frames do not fit a sheet of {LARGEST_SHEET} pixels a \
                 side, so the members are not drawn. Use fewer or smaller frames."
            ));
            return None;
        }
        let place_of = |frame: i32| Vector2i::new(frame % columns, frame / columns);
        let mut sheet = Image::create_empty(size.x, size.y, false, Format::RGBA8)?;
        for (frame, texture) in (0..).zip(textures()).filter_map(|(at, it)| Some((at, it?))) {
            let corner = place_of(frame) * cell + (cell - texture.get_size().to_vector2i()) / 2;
            paint(&mut sheet, texture, corner);
        }
        sheet.fix_alpha_edges();

        let (mut places, mut first) = (PackedByteArray::new(), 0);
        for clip in &clips {
            for moment in 0..MOMENTS {
                let frame = clip.frame_at((f64::from(moment) + 0.5) / f64::from(MOMENTS));
                places.extend(place_of(first + frame as i32).to_array().map(|it| it as u8));
            }
            first += clip.frames.len() as i32;
        }
        let places =
            Image::create_from_data(MOMENTS, clips.len() as i32, false, Format::RG8, &places)?;

        let mut quad = QuadMesh::new_gd();
        quad.set_size(cell.to_vector2() * self.scale);
        quad.set_center_offset(Vector3::new(self.offset.x, self.offset.y, 0.0) * self.scale);
        let material = self.material(ImageTexture::create_from_image(&places)?, grid);
        let skin = (ImageTexture::create_from_image(&sheet)?.upcast(), material);
        Some(Copies::flat(&quad.upcast(), Some(skin), Extra::Custom))
    }

    fn material(&self, places: Gd<ImageTexture>, grid: Vector2i) -> Gd<Material> {
        let mut material = self.material.clone().unwrap_or_else(|| {
            let (mut material, mut shader) = (ShaderMaterial::new_gd(), Shader::new_gd());
            shader.set_code(SHADER);
            material.set_shader(&shader);
            material
        });
        material.set_shader_parameter("frame_places", &places.to_variant());
        material.set_shader_parameter("grid", &grid.to_vector2().to_variant());
        material.upcast()
    }

    /// Those that have a frame, by name.
    fn clips(&self) -> Vec<Clip> {
        let Some(frames) = &self.frames else { return Vec::new() };
        let clip = |name: &GString| {
            let key = StringName::from(name);
            let speed = Some(frames.get_animation_speed(&key)).filter(|&it| it > 0.0);
            let frame = |index| {
                let seconds =
                    speed.map(|it| f64::from(frames.get_frame_duration(&key, index)) / it);
                (frames.get_frame_texture(&key, index), seconds.unwrap_or(0.0))
            };
            Clip {
                name: name.into(),
                frames: (0..frames.get_frame_count(&key)).map(frame).collect(),
            }
        };
        let names = frames.get_animation_names();
        names.as_slice().iter().map(clip).filter(|clip| !clip.frames.is_empty()).collect()
    }
}

fn paint(sheet: &mut Gd<Image>, texture: &Gd<Texture2D>, corner: Vector2i) -> Option<()> {
    // The texture's own image may be the one that it is drawn from.
    let mut image = texture.get_image().filter(|it| !it.is_empty())?.duplicate_resource();
    image.decompress();
    image.convert(Format::RGBA8);
    let margin = texture.clone().try_cast::<AtlasTexture>().map(|it| it.get_margin().position);
    let whole = Rect2i::new(Vector2i::ZERO, image.get_size());
    sheet.blit_rect(&image, whole, corner + margin.unwrap_or_default().to_vector2i());
    Some(())
}
