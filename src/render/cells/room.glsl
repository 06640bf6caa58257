// Which of its item's rooms a pixel is in.
#include "render/cells/realms.glsl"

#define ZONE(zone) ROW(ZoneRow, frame.cells.zones, zone)
#define ROOM(room) ROW(RoomRow, frame.cells.rooms, room)

const uint no_room = 0xFFFFFFFFU;

uint room = 0;

float depth_in_room(uint which, vec3 position) {
    const vec4 point = vec4(
        position + frame.cells.eye_offset + vec3(frame.cells.eye_cell - ROOM(which).cell) * frame.cells.cell_size, 1);
    float depth = 1e30;
    for (uint plane = 0; plane < ROOM(which).plane_count; ++plane)
        depth = min(depth, dot(ROOM(which).planes[plane], point));
    return depth;
}

/// The one that it lies deepest in. There is none if its ray is in another realm.
uint room_at(vec3 position, vec3 normal) {
    const uint realm = cells_use == cells_cut_out ? realm_here() : 0;
    uint best = no_room;
    float deepest = -1e30;
    for (uint zone = item_zone; zone != no_zone;) {
        ZoneRow link = ZoneRow(0, no_zone);
        if (zone != 0) link = ZoneRow(ZONE(zone).room, ZONE(zone).rest);
        zone = link.rest;
        if (cells_use == cells_cut_out && (link.room == 0 ? 0 : ROOM(link.room).realm) != realm) continue;
        const bool alone = best == no_room && zone == no_zone;
        const float depth =
            alone || link.room == 0 ? 0 : depth_in_room(link.room, position + normal * frame.cells.skin);
        if (depth > deepest) best = link.room;
        deepest = max(deepest, depth);
    }
    return best;
}

bool room_is_in(uint zone) {
    for (; zone != no_zone; zone = ZONE(zone).rest) {
        if (ZONE(zone).room == room) return true;
    }
    return false;
}

bool room_has(uint flag) {
    return cells_use != cells_ignored && room != 0 && (ROOM(room).flags & flag) != 0;
}
