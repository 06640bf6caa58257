// Draws a mesh from memory to a PNG file, through P/Invoke: mono Pyramid.exe OUT.png
//
// A description says its own size, so a binding declares it only as far as it needs, and the rest keeps its defaults.
// Stop before a member that starts on a multiple of 8 bytes. Padding would be read as any other.
using System;
using System.Runtime.InteropServices;
using static Native;

#pragma warning disable 649  // Some fields are only the library's to set.

struct Vec3 { public float X, Y, Z; public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; } }
struct Position { public double X, Y, Z; }
struct Id { public uint Index, Generation; }

unsafe struct Mesh {
    public IntPtr StructSize, VertexCount;
    public Vec3* Positions;
    public IntPtr Normals, Tangents, Uvs0, Uvs1, Colors;
    public uint* Indices;
    public IntPtr IndexCount;
}
struct Material { public IntPtr StructSize; public IntPtr Name; public uint Shading; public Vec3 Color; public float Alpha, Metallic; }
struct Instance { public IntPtr StructSize; public Id Model; }
struct Sun { public IntPtr StructSize; public Vec3 Direction, Color; public float Intensity; public byte Shadows, HasShadowDistance; }
unsafe struct Lighting { public IntPtr StructSize; public Sun* Sun; public Vec3 Ambient, Background; }
struct Camera { public IntPtr StructSize; public Position Position, Target; }
struct ViewOptions { public IntPtr StructSize; public uint Width, Height; }
struct Image { public IntPtr StructSize; public uint Width, Height, Format, Levels, Faces; public IntPtr Bytes; public IntPtr ByteCount; }

static class Native {
    const string Library = "highvane";
    [DllImport(Library)] public static extern IntPtr hv_last_error();
    [DllImport(Library)] public static extern uint hv_scene_create(IntPtr space, out IntPtr scene);
    [DllImport(Library)] public static extern void hv_scene_destroy(IntPtr scene);
    [DllImport(Library)] public static extern uint hv_scene_add_mesh(IntPtr scene, ref Mesh mesh, out Id id);
    [DllImport(Library)] public static extern uint hv_scene_add_material(IntPtr scene, ref Material material, out Id id);
    [DllImport(Library)] public static extern uint hv_scene_add_simple_model(IntPtr scene, Id mesh, Id material, out Id id);
    [DllImport(Library)] public static extern uint hv_scene_add_instance(IntPtr scene, ref Instance instance, out Id id);
    [DllImport(Library)] public static extern uint hv_scene_set_lighting(IntPtr scene, ref Lighting lighting);
    [DllImport(Library)] public static extern uint hv_renderer_create(IntPtr options, out IntPtr renderer);
    [DllImport(Library)] public static extern void hv_renderer_destroy(IntPtr renderer);
    [DllImport(Library)] public static extern uint hv_renderer_render(
        IntPtr renderer, IntPtr scene, IntPtr view, ref Camera camera, double time, IntPtr extras);
    [DllImport(Library)] public static extern uint hv_view_create(IntPtr renderer, ref ViewOptions options, out IntPtr view);
    [DllImport(Library)] public static extern void hv_view_destroy(IntPtr view);
    [DllImport(Library)] public static extern uint hv_view_read_color(IntPtr view, ref Image image);
    [DllImport(Library)] public static extern uint hv_save_png(ref Image image, [MarshalAs(UnmanagedType.LPUTF8Str)] string path);

    public static IntPtr Size<T>() => (IntPtr)Marshal.SizeOf<T>();

    public static void Check(uint status) {
        if (status != 0) throw new ExternalException(Marshal.PtrToStringUTF8(hv_last_error()), (int)status);
    }
}

static unsafe class Pyramid {
    static void AddPyramid(IntPtr scene) {
        Vec3[] corners = { new Vec3(0, 1.2f, 0), new Vec3(-1, 0, 1), new Vec3(1, 0, 1), new Vec3(1, 0, -1), new Vec3(-1, 0, -1) };
        uint[] indices = { 0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 4, 3, 1, 3, 2 };
        Id meshId, materialId, instanceId;
        // The library copies what it is given, so the arrays are pinned for this call alone.
        fixed (Vec3* firstCorner = corners) fixed (uint* firstIndex = indices) {
            var mesh = new Mesh { StructSize = Size<Mesh>(), Positions = firstCorner, VertexCount = (IntPtr)corners.Length,
                                  Indices = firstIndex, IndexCount = (IntPtr)indices.Length };
            Check(hv_scene_add_mesh(scene, ref mesh, out meshId));
        }
        var material = new Material { StructSize = Size<Material>(), Color = new Vec3(0.8f, 0.1f, 0.05f), Alpha = 1 };
        Check(hv_scene_add_material(scene, ref material, out materialId));
        var instance = new Instance { StructSize = Size<Instance>() };
        Check(hv_scene_add_simple_model(scene, meshId, materialId, out instance.Model));
        Check(hv_scene_add_instance(scene, ref instance, out instanceId));
    }

    static void Light(IntPtr scene) {
        var sun = new Sun { StructSize = Size<Sun>(), Direction = new Vec3(0, -1, -1), Color = new Vec3(1, 1, 1),
                            Intensity = 3, Shadows = 1 };
        var lighting = new Lighting { StructSize = Size<Lighting>(), Sun = &sun, Ambient = new Vec3(0.2f, 0.2f, 0.2f),
                                      Background = new Vec3(0.1f, 0.3f, 0.7f) };
        Check(hv_scene_set_lighting(scene, ref lighting));
    }

    static int Main(string[] arguments) {
        IntPtr scene = IntPtr.Zero, renderer = IntPtr.Zero, view = IntPtr.Zero;
        try {
            if (arguments.Length != 1) throw new ArgumentException("usage: mono Pyramid.exe OUT.png");
            Check(hv_scene_create(IntPtr.Zero, out scene));
            AddPyramid(scene);
            Light(scene);

            Check(hv_renderer_create(IntPtr.Zero, out renderer));
            var options = new ViewOptions { StructSize = Size<ViewOptions>(), Width = 640, Height = 360 };
            Check(hv_view_create(renderer, ref options, out view));
            var camera = new Camera { StructSize = Size<Camera>(), Position = { X = 2, Y = 1.5, Z = 2.5 }, Target = { Y = 0.4 } };
            Check(hv_renderer_render(renderer, scene, view, ref camera, 0, IntPtr.Zero));

            var picture = new Image { StructSize = Size<Image>() };
            Check(hv_view_read_color(view, ref picture));
            Check(hv_save_png(ref picture, arguments[0]));
            return 0;
        } catch (Exception error) {
            Console.Error.WriteLine(error.Message);
            return 1;
        } finally {
            hv_view_destroy(view);
            hv_renderer_destroy(renderer);
            hv_scene_destroy(scene);
        }
    }
}
