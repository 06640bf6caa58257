// Draws a world with OpenSceneGraph, set up for speed as docs/racing.md describes.
#pragma once

#include "shadows.h"

#include <osgViewer/Viewer>

namespace highvane::race {

class Peer {
public:
    /// `world` must have passed `refuse_what_the_peer_lacks`. It and a current GlContext must outlive the peer.
    Peer(const World& world, CameraPath path);

    /// Draws the world as it is at `time`, in seconds, and waits for the device.
    void draw(double time);
    [[nodiscard]] Image read_color();

private:
    void set_up_viewer(const Vec3& background);

    CameraPath path_;
    Lens lens_;
    Scenery scenery_;
    States states_;
    Graph objects_;
    std::optional<Shadows> shadows_;
    osg::ref_ptr<osg::Uniform> view_to_world_ = new osg::Uniform("view_to_world", osg::Matrixf());
    osg::ref_ptr<osg::Texture2D> target_ = new osg::Texture2D;
    osgViewer::Viewer viewer_;
};

}  // namespace highvane::race
