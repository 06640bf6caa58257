#include "peer.h"

#include "to_osg.h"

#include <glm/gtc/matrix_transform.hpp>
#include <osgViewer/GraphicsWindow>

#include <algorithm>
#include <numbers>

namespace highvane::race {
namespace {

/// As in highvane: 2 pixels at 1080p.
constexpr float least_object_pixels = 2.0F * screen.height / 1080;

/// Drawn last, so that this frame's occlusion queries have their answers when OpenSceneGraph fetches them.
struct WaitForDevice : osg::Drawable {
    WaitForDevice() {
        setUseDisplayList(false);
        setCullingActive(false);
        getOrCreateStateSet()->setRenderBinDetails(100, "RenderBin");
    }
    void drawImplementation(osg::RenderInfo& /*info*/) const override { glFinish(); }
};

Lens lens_of(const Camera& camera) {
    return {camera.fov, static_cast<float>(screen.width) / screen.height, camera.near_plane.value_or(0.1F),
            camera.far_plane.value_or(10'000)};
}

}  // namespace

Peer::Peer(const World& world, CameraPath path)
    : path_(std::move(path)),
      lens_(lens_of(path_.camera)),
      scenery_(world),
      states_(world),
      objects_(scenery_, states_, Role::object) {
    const osg::ref_ptr root = new osg::Group;
    root->addChild(objects_.root());
    osg::StateSet& shared = *root->getOrCreateStateSet();
    shared.setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    shared.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    shared.addUniform(view_to_world_);
    shared.addUniform(new osg::Uniform("color_map", int{color_unit}));
    shared.addUniform(new osg::Uniform("normal_map", int{normal_unit}));
    shared.addUniform(new osg::Uniform("shadow_map", int{shadow_unit}));
    shared.addUniform(new osg::Uniform("ambient", to_osg(world.lighting.ambient)));
    if (const std::optional<Sun>& sun = world.lighting.sun) {
        const vec3 way = glm::normalize(tools::vector_of(sun->direction));
        shared.addUniform(new osg::Uniform("to_sun", to_osg(-way)));
        shared.addUniform(
            new osg::Uniform("sun_color", to_osg(sun->color) * (sun->intensity / std::numbers::pi_v<float>)));
        if (sun->shadows)
            shadows_.emplace(scenery_, states_, *sun, lens_, *root, *objects_.root()->getOrCreateStateSet());
    }
    root->addChild(new WaitForDevice);

    set_up_viewer(world.lighting.background);
    viewer_.setSceneData(root);
    viewer_.realize();
    viewer_.getCamera()->getGraphicsContext()->makeCurrent();
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void Peer::set_up_viewer(const Vec3& background) {
    osg::setNotifyLevel(osg::WARN);
    osg::DisplaySettings::instance()->setVertexBufferHint(osg::DisplaySettings::VERTEX_ARRAY_OBJECT);
    const osg::ref_ptr window = new osgViewer::GraphicsWindowEmbedded(0, 0, screen.width, screen.height);
    window->getState()->setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);

    target_->setTextureSize(screen.width, screen.height);
    target_->setInternalFormat(GL_SRGB8_ALPHA8);
    target_->setSourceFormat(GL_RGBA);
    target_->setSourceType(GL_UNSIGNED_BYTE);
    target_->setResizeNonPowerOfTwoHint(false);
    target_->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);

    osg::Camera& camera = *viewer_.getCamera();
    camera.setGraphicsContext(window);
    camera.setViewport(0, 0, screen.width, screen.height);
    camera.setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera.attach(osg::Camera::COLOR_BUFFER0, target_);
    camera.attach(osg::Camera::DEPTH_BUFFER, GL_DEPTH_COMPONENT24);
    camera.setClearColor({to_osg(background), 1});
    camera.setProjectionMatrixAsPerspective(lens_.fov, lens_.aspect, lens_.near_plane, lens_.far_plane);
    set_culling(camera, least_object_pixels);

    viewer_.setLightingMode(osg::View::NO_LIGHT);
    // The other models overlap one frame with the next, which waiting for each frame rules out.
    viewer_.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer_.setReleaseContextAtEndOfFrameHint(false);
}

void Peer::draw(double time) {
    const Camera camera = path_.at(time);
    const mat4 view = glm::lookAt(tools::vector_of(camera.position), tools::vector_of(camera.target),
                                  tools::vector_of(camera.up.value_or(Vec3{0, 1, 0})));
    const mat4 to_world = glm::inverse(view);
    viewer_.getCamera()->setViewMatrix(to_osg(view));
    view_to_world_->set(to_osg(to_world));
    objects_.move(time);
    if (shadows_) shadows_->update(to_world, time);
    viewer_.frame();
    glFinish();
}

Image Peer::read_color() {
    constexpr std::size_t row = screen.width * 4;
    std::vector<std::uint8_t> upside_down(row * screen.height);
    viewer_.getCamera()->getGraphicsContext()->getState()->applyTextureAttribute(color_unit, target_);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
    Image image{.size = screen};
    for (std::size_t y = screen.height; y-- > 0;)
        std::copy_n(&upside_down[y * row], row, std::back_inserter(image.bytes));
    return image;
}

}  // namespace highvane::race
