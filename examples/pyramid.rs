//! Draws a mesh from memory to a PNG file, with no crates: pyramid OUT.png
//!
//! A description says its own size, so a binding declares it only as far as it needs, and the rest keeps its defaults.
//! Stop before a member that starts on a multiple of 8 bytes. Padding would be read as any other.
use std::error::Error;
use std::ffi::{c_void, CStr, CString};
use std::mem::{size_of, zeroed};
use std::os::raw::c_char;
use std::process::ExitCode;
use std::ptr::{null, null_mut};

type Vec3 = [f32; 3];
type Handle = *mut c_void;
type Absent = *const c_void;
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Id(u32, u32);

/// Declares descriptions, each with `struct_size` first. `new` zeroes the other members.
macro_rules! descriptions {
    ($($name:ident { $($member:ident: $type:ty),* })*) => {$(
        #[repr(C)]
        struct $name { struct_size: usize, $($member: $type),* }
        impl $name {
            fn new() -> Self { Self { struct_size: size_of::<Self>(), ..unsafe { zeroed() } } }
        }
    )*};
}
descriptions! {
    Mesh { vertex_count: usize, positions: *const Vec3, normals: Absent, tangents: Absent, uvs: [Absent; 2],
           colors: Absent, indices: *const u32, index_count: usize }
    Material { name: *const c_char, shading: u32, base_color: [f32; 4], metallic: f32 }
    Instance { model: Id }
    Sun { direction: Vec3, color: Vec3, intensity: f32, shadows: bool, has_shadow_distance: bool }
    Lighting { sun: *const Sun, ambient: Vec3, background: Vec3 }
    Camera { position: [f64; 3], target: [f64; 3] }
    ViewOptions { size: [u32; 2] }
    Image { size: [u32; 2], format: u32, levels: u32, faces: u32, bytes: *const u8, byte_count: usize }
}

#[link(name = "highvane")]
extern "C" {
    fn hv_last_error() -> *const c_char;
    fn hv_scene_create(space: Absent, scene: &mut Handle) -> u32;
    fn hv_scene_destroy(scene: Handle);
    fn hv_scene_add_mesh(scene: Handle, mesh: &Mesh, id: &mut Id) -> u32;
    fn hv_scene_add_material(scene: Handle, material: &Material, id: &mut Id) -> u32;
    fn hv_scene_add_simple_model(scene: Handle, mesh: Id, material: Id, id: &mut Id) -> u32;
    fn hv_scene_add_instance(scene: Handle, instance: &Instance, id: Option<&mut Id>) -> u32;
    fn hv_scene_set_lighting(scene: Handle, lighting: &Lighting) -> u32;
    fn hv_renderer_create(options: Absent, renderer: &mut Handle) -> u32;
    fn hv_renderer_destroy(renderer: Handle);
    fn hv_renderer_render(renderer: Handle, scene: Handle, view: Handle, camera: &Camera, time: f64, extras: Absent) -> u32;
    fn hv_view_create(renderer: Handle, options: &ViewOptions, view: &mut Handle) -> u32;
    fn hv_view_destroy(view: Handle);
    fn hv_view_read_color(view: Handle, image: &mut Image) -> u32;
    fn hv_save_png(image: &Image, path: *const c_char) -> u32;
}

fn check(status: u32) -> Outcome {
    match status {
        0 => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(hv_last_error()) }.to_string_lossy().into()),
    }
}

/// An object of the library's, and the function that destroys it.
struct Owned(Handle, unsafe extern "C" fn(Handle));

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { (self.1)(self.0) }
    }
}

unsafe fn add_pyramid(scene: &Owned) -> Outcome {
    let corners = [[0.0, 1.2, 0.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0]];
    let indices = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 4, 3, 1, 3, 2];
    let mesh = Mesh {
        positions: corners.as_ptr(),
        vertex_count: corners.len(),
        indices: indices.as_ptr(),
        index_count: indices.len(),
        ..Mesh::new()
    };
    let material = Material { base_color: [0.8, 0.1, 0.05, 1.0], ..Material::new() };
    let (mut mesh_id, mut material_id, mut instance) = (Id::default(), Id::default(), Instance::new());
    check(hv_scene_add_mesh(scene.0, &mesh, &mut mesh_id))?;
    check(hv_scene_add_material(scene.0, &material, &mut material_id))?;
    check(hv_scene_add_simple_model(scene.0, mesh_id, material_id, &mut instance.model))?;
    check(hv_scene_add_instance(scene.0, &instance, None))
}

unsafe fn draw() -> Outcome {
    let path = CString::new(std::env::args().nth(1).ok_or("usage: pyramid OUT.png")?)?;
    let mut scene = Owned(null_mut(), hv_scene_destroy);
    check(hv_scene_create(null(), &mut scene.0))?;
    add_pyramid(&scene)?;
    let sun = Sun { direction: [0.0, -1.0, -1.0], color: [1.0; 3], intensity: 3.0, shadows: true, ..Sun::new() };
    let lighting = Lighting { sun: &sun, ambient: [0.2; 3], background: [0.1, 0.3, 0.7], ..Lighting::new() };
    check(hv_scene_set_lighting(scene.0, &lighting))?;

    let mut renderer = Owned(null_mut(), hv_renderer_destroy);
    check(hv_renderer_create(null(), &mut renderer.0))?;
    let mut view = Owned(null_mut(), hv_view_destroy);
    check(hv_view_create(renderer.0, &ViewOptions { size: [640, 360], ..ViewOptions::new() }, &mut view.0))?;
    let camera = Camera { position: [2.0, 1.5, 2.5], target: [0.0, 0.4, 0.0], ..Camera::new() };
    check(hv_renderer_render(renderer.0, scene.0, view.0, &camera, 0.0, null()))?;

    let mut picture = Image::new();
    check(hv_view_read_color(view.0, &mut picture))?;
    check(hv_save_png(&picture, path.as_ptr()))
}

fn main() -> ExitCode {
    if let Err(error) = unsafe { draw() } {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
