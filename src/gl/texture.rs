use super::{Buffer, Framebuffer, Gl, Owned};
use crate::Result;
use wasm_bindgen::JsCast;
use web_sys::{ImageBitmap, WebGlTexture};

/// An internal format, and the format and type of the data that fills it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Format(u32, u32, u32);

impl Format {
    pub const RGBA32UI: Self = Self(Gl::RGBA32UI, Gl::RGBA_INTEGER, Gl::UNSIGNED_INT);
    pub const R16UI: Self = Self(Gl::R16UI, Gl::RED_INTEGER, Gl::UNSIGNED_SHORT);
    pub const DEPTH: Self = Self(Gl::DEPTH_COMPONENT24, Gl::DEPTH_COMPONENT, Gl::UNSIGNED_INT);
    /// It is filled from whole floats.
    pub const RGBA16F: Self = Self(Gl::RGBA16F, Gl::RGBA, Gl::FLOAT);

    pub fn rgba8(srgb: bool) -> Self {
        Self(if srgb { Gl::SRGB8_ALPHA8 } else { Gl::RGBA8 }, Gl::RGBA, Gl::UNSIGNED_BYTE)
    }

    pub(super) fn internal(self) -> u32 {
        self.0
    }

    /// Integers and depths cannot be filtered.
    fn filter(self) -> u32 {
        if self.1 == Gl::RGBA { Gl::LINEAR } else { Gl::NEAREST }
    }
}

/// The size of an array of textures.
pub(crate) struct Layers {
    pub width: u32,
    pub height: u32,
    pub count: u32,
    pub levels: u32,
}

/// A texture of a fixed size. Making one binds it to the active unit, which is where it must be to be filled.
pub(crate) struct Texture {
    texture: Owned<WebGlTexture>,
    target: u32,
    format: Format,
    pub width: u32,
    pub height: u32,
}

impl Texture {
    /// With no mipmaps. Colours are filtered, and nothing repeats.
    pub fn plain(gl: &Gl, format: Format, width: u32, height: u32) -> Result<Self> {
        let texture = Self::new(gl, Gl::TEXTURE_2D, format, width, height, format.filter())?;
        gl.tex_storage_2d(Gl::TEXTURE_2D, 1, format.0, width as i32, height as i32);
        texture.clamp_to_edge();
        Ok(texture)
    }

    /// With room for mipmaps.
    pub fn picture(gl: &Gl, format: Format, width: u32, height: u32) -> Result<Self> {
        Self::flat(gl, format, width, height, width.max(height).ilog2() + 1)
    }

    /// Half floats that are filled from floats, twice as wide as high. Its sides meet, and its top and bottom do not.
    pub fn panorama(gl: &Gl, rows: u32, levels: u32) -> Result<Self> {
        let texture = Self::flat(gl, Format::RGBA16F, 2 * rows, rows, levels)?;
        gl.tex_parameteri(texture.target, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR as i32);
        gl.tex_parameteri(texture.target, Gl::TEXTURE_MAG_FILTER, Gl::LINEAR as i32);
        gl.tex_parameteri(texture.target, Gl::TEXTURE_WRAP_T, Gl::CLAMP_TO_EDGE as i32);
        Ok(texture)
    }

    fn flat(gl: &Gl, format: Format, width: u32, height: u32, levels: u32) -> Result<Self> {
        let texture = Self::new(gl, Gl::TEXTURE_2D, format, width, height, Gl::NEAREST)?;
        gl.tex_storage_2d(Gl::TEXTURE_2D, levels as i32, format.0, width as i32, height as i32);
        Ok(texture)
    }

    /// An array. Colours are filtered, and nothing repeats.
    pub fn layers(gl: &Gl, format: Format, Layers { width, height, count, levels }: Layers) -> Result<Self> {
        let texture = Self::new(gl, Gl::TEXTURE_2D_ARRAY, format, width, height, format.filter())?;
        gl.tex_storage_3d(texture.target, levels as i32, format.0, width as i32, height as i32, count as i32);
        texture.clamp_to_edge();
        if levels > 1 {
            gl.tex_parameteri(texture.target, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR as i32);
        }
        Ok(texture)
    }

    /// Has a shadow sampler compare its depths, and filter the results.
    pub fn compare_depths(&self) {
        let gl = &self.texture.gl;
        gl.tex_parameteri(self.target, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR as i32);
        gl.tex_parameteri(self.target, Gl::TEXTURE_MAG_FILTER, Gl::LINEAR as i32);
        gl.tex_parameteri(self.target, Gl::TEXTURE_COMPARE_MODE, Gl::COMPARE_REF_TO_TEXTURE as i32);
    }

    fn clamp_to_edge(&self) {
        for axis in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
            self.texture.gl.tex_parameteri(self.target, axis, Gl::CLAMP_TO_EDGE as i32);
        }
    }

    fn new(gl: &Gl, target: u32, format: Format, width: u32, height: u32, filter: u32) -> Result<Self> {
        let texture = Owned::new(gl, gl.create_texture())?;
        gl.bind_texture(target, Some(&texture));
        gl.tex_parameteri(target, Gl::TEXTURE_MIN_FILTER, filter as i32);
        gl.tex_parameteri(target, Gl::TEXTURE_MAG_FILTER, filter as i32);
        Ok(Self { texture, target, format, width, height })
    }

    pub fn bind(&self, unit: u32) {
        self.texture.gl.active_texture(Gl::TEXTURE0 + unit);
        self.bind_here();
    }

    /// Binds it to the active unit.
    pub fn bind_here(&self) {
        self.texture.gl.bind_texture(self.target, Some(&self.texture));
    }

    // GL reports its own errors. These calls throw only for an image from another origin, and there is none.

    /// Fills the first `texels`, straight from the wasm memory that `data` lies in.
    pub fn write(&self, texels: usize, data: &[u8]) {
        self.write_from_row(0, texels, data);
    }

    /// The same from the start of any row.
    pub fn write_from_row(&self, first_row: usize, texels: usize, data: &[u8]) {
        let (rows, rest) = (texels / self.width as usize, texels % self.width as usize);
        let (whole_rows, last_row) = data.split_at(data.len() / texels.max(1) * (texels - rest));
        self.write_rows(0, first_row, self.width as usize, rows, whole_rows);
        self.write_rows(0, first_row + rows, rest, 1, last_row);
    }

    /// Fills the first rows of a layer.
    pub fn write_layer(&self, layer: u32, texels: &[[u8; 4]]) {
        let (Format(_, format, kind), width) = (self.format, self.width as i32);
        let _ = self.texture.gl.tex_sub_image_3d_with_opt_u8_array(
            self.target,
            0,
            0,
            0,
            layer as i32,
            width,
            texels.len() as i32 / width,
            1,
            format,
            kind,
            Some(texels.as_flattened()),
        );
    }

    /// Fills one mipmap.
    pub fn write_level(&self, level: i32, data: &[u8]) {
        self.write_rows(level, 0, (self.width >> level) as usize, (self.height >> level) as usize, data);
    }

    fn write_rows(&self, level: i32, first: usize, width: usize, rows: usize, data: &[u8]) {
        use js_sys::{Float32Array, Uint8Array, Uint16Array, Uint32Array, WebAssembly::Memory};
        if data.is_empty() {
            return;
        }
        let Format(_, format, kind) = self.format;
        let memory = wasm_bindgen::memory().unchecked_into::<Memory>().buffer();
        // Not a view of all the memory: browsers refuse one of more than 2 GB.
        let (start, bytes) = (data.as_ptr() as u32, data.len() as u32);
        let view: js_sys::Object = match kind {
            Gl::UNSIGNED_INT => Uint32Array::new_with_byte_offset_and_length(&memory, start, bytes / 4).into(),
            Gl::FLOAT => Float32Array::new_with_byte_offset_and_length(&memory, start, bytes / 4).into(),
            Gl::UNSIGNED_SHORT => Uint16Array::new_with_byte_offset_and_length(&memory, start, bytes / 2).into(),
            _ => Uint8Array::new_with_byte_offset_and_length(&memory, start, bytes).into(),
        };
        let _ = self.texture.gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
            self.target,
            level,
            0,
            first as i32,
            width as i32,
            rows as i32,
            format,
            kind,
            Some(&view),
        );
    }

    /// Fills the first `texels` from a buffer, on the GPU. They are a part of one row, or whole rows.
    pub fn copy(&self, texels: usize, from: &Buffer) {
        let texels = texels as u32;
        let (Format(_, format, kind), rows) = (self.format, texels.div_ceil(self.width));
        from.bind(Gl::PIXEL_UNPACK_BUFFER);
        let _ = self.texture.gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_i32(
            self.target,
            0,
            0,
            0,
            self.width.min(texels) as i32,
            rows as i32,
            format,
            kind,
            0,
        );
        // While one is bound, every other upload fails.
        self.texture.gl.bind_buffer(Gl::PIXEL_UNPACK_BUFFER, None);
    }

    pub fn write_bitmap(&self, bitmap: &ImageBitmap) {
        let Format(_, format, kind) = self.format;
        let _ = self.texture.gl.tex_sub_image_2d_with_u32_and_u32_and_image_bitmap(
            self.target,
            0,
            0,
            0,
            format,
            kind,
            bitmap,
        );
    }

    pub fn make_mipmaps(&self) {
        self.texture.gl.generate_mipmap(self.target);
    }

    /// Attaches one mipmap of one layer to the bound framebuffer. A flat texture has only layer 0.
    pub fn attach(&self, attachment: u32, level: u32, layer: u32) {
        let (gl, texture) = (&self.texture.gl, Some(&*self.texture));
        if self.target == Gl::TEXTURE_2D {
            gl.framebuffer_texture_2d(Gl::FRAMEBUFFER, attachment, self.target, texture, level as i32);
        } else {
            gl.framebuffer_texture_layer(Gl::FRAMEBUFFER, attachment, texture, level as i32, layer as i32);
        }
    }

    /// Fills a square layer from the mipmap of `picture` that is nearest in size.
    pub fn scale_into_layer(&self, layer: u32, picture: &Self) -> Result<()> {
        let (gl, side) = (&self.texture.gl, self.width as i32);
        let level = (picture.width.max(picture.height) / self.width).max(1).ilog2();
        let [width, height] = [picture.width, picture.height].map(|side| (side >> level).max(1) as i32);
        let source = Framebuffer::new(gl)?;
        picture.attach(Gl::COLOR_ATTACHMENT0, level, 0);
        let _destination = Framebuffer::new(gl)?;
        self.attach(Gl::COLOR_ATTACHMENT0, 0, layer);
        source.bind(Gl::READ_FRAMEBUFFER);
        gl.disable(Gl::SCISSOR_TEST);
        gl.blit_framebuffer(0, 0, width, height, 0, 0, side, side, Gl::COLOR_BUFFER_BIT, Gl::LINEAR);
        Ok(())
    }
}
