/// @file
/// The C API: shapes, and the geometry of those that take more than a few numbers.
#ifndef SIDLE_C_SHAPES_H
#define SIDLE_C_SHAPES_H

#include <sidle/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The values of a shape's `kind`.
enum sidle_shape_kind {
  SIDLE_SHAPE_BALL = 0,      ///< A solid circle or sphere.
  SIDLE_SHAPE_CAPSULE = 1,   ///< A solid capsule along its own y axis.
  SIDLE_SHAPE_BOX = 2,       ///< A solid box.
  SIDLE_SHAPE_GEOMETRY = 3,  ///< Whatever the shape's `geometry` is.
  SIDLE_SHAPE_KEPT = 4       ///< The one that a collider has. `get` gives it for any geometry, and `replace` takes it.
};

/// An immutable polygon, polyline or tile grid. Any thread may create one, or use it.
/// What is made from it shares its data, so it may be destroyed as soon as it has been added.
typedef struct sidle_geometry2 sidle_geometry2;

/// Any one shape in 2D. A ball, a capsule and a box are centred on their position.
typedef struct sidle_shape2 {
  uint32_t kind;                    ///< A `sidle_shape_kind`, which says which of the other fields count.
  float radius;                     ///< Of a ball or a capsule, in world units.
  float height;                     ///< Of a capsule, in world units from tip to tip, so at least twice the radius.
  sidle_vec2 size;                  ///< Of a box, in world units from side to side.
  const sidle_geometry2* geometry;  ///< Of `SIDLE_SHAPE_GEOMETRY`.
} sidle_shape2;

/// A circle, with its radius in world units.
sidle_shape2 sidle_circle2(float radius);
/// A capsule, in world units. The height is from tip to tip.
sidle_shape2 sidle_capsule2(float radius, float height);
/// A box, in world units from side to side.
sidle_shape2 sidle_box2(sidle_vec2 size);
/// The shape that points to `geometry`, and is good for as long as that is.
sidle_shape2 sidle_geometry2_shape(const sidle_geometry2* geometry);
/// Lets go of the geometry. Null is allowed.
void sidle_geometry2_destroy(sidle_geometry2* geometry);

/// An immutable mesh or height field. Any thread may create one, or use it.
/// What is made from it shares its data, so it may be destroyed as soon as it has been added.
typedef struct sidle_geometry3 sidle_geometry3;

/// Any one shape in 3D. A ball, a capsule and a box are centred on their position.
typedef struct sidle_shape3 {
  uint32_t kind;                    ///< A `sidle_shape_kind`, which says which of the other fields count.
  float radius;                     ///< Of a ball or a capsule, in world units.
  float height;                     ///< Of a capsule, in world units from tip to tip, so at least twice the radius.
  sidle_vec3 size;                  ///< Of a box, in world units from side to side.
  const sidle_geometry3* geometry;  ///< Of `SIDLE_SHAPE_GEOMETRY`.
} sidle_shape3;

/// A sphere, with its radius in world units.
sidle_shape3 sidle_sphere3(float radius);
/// A capsule, in world units. The height is from tip to tip.
sidle_shape3 sidle_capsule3(float radius, float height);
/// A box, in world units from side to side.
sidle_shape3 sidle_box3(sidle_vec3 size);
/// The shape that points to `geometry`, and is good for as long as that is.
sidle_shape3 sidle_geometry3_shape(const sidle_geometry3* geometry);
/// Whether a world, a scene or a snapshot still has it. Whoever lets go last frees the memory, which takes a while for
/// a large mesh. So a streaming thread keeps the geometry, and destroys it once this is false.
sidle_bool sidle_geometry3_is_shared(const sidle_geometry3* geometry);
/// Lets go of the geometry. Null is allowed.
void sidle_geometry3_destroy(sidle_geometry3* geometry);

/// A solid polygon, convex or not, from points in world units in either winding order.
/// Null after an error, such as an outline that crosses itself.
sidle_geometry2* sidle_polygon2_create(const sidle_vec2* points, uint32_t count);
/// A chain of two-sided segments, from points in world units. To close it, repeat the first. Null after an error.
sidle_geometry2* sidle_polyline2_create(const sidle_vec2* points, uint32_t count);

/// What a mesh is made from. It needs no clean-up: triangles may be degenerate, doubled, flipped or huge.
typedef struct sidle_mesh_def {
  uint32_t vertex_count;      ///< How many `vertices` there are.
  uint32_t vertex_stride;     ///< Bytes from one vertex to the next; by default 12, which is the minimum.
  uint32_t index_count;       ///< Three for each triangle. With 0, each three vertices in a row are a triangle.
  const void* vertices;       ///< Each begins with three floats: x, y and z in the mesh's own units.
  const uint32_t* indices;    ///< Into `vertices`.
  const uint32_t* materials;  ///< Null, or one for each triangle: any number, to come back in hits and contacts.
} sidle_mesh_def;

/// Writes the defaults.
sidle_bool sidle_mesh_def_init(sidle_mesh_def* def);
/// Copies the triangles, which are two-sided, and builds their search tree. Null after an error.
sidle_geometry3* sidle_mesh_create(const sidle_mesh_def* def);

/// What a terrain is made from. The sample in column `x` of row `z` lies at `x * spacing_x` and `z * spacing_z`.
/// Between the samples are `(columns - 1) * (rows - 1)` cells, which are numbered row by row too.
typedef struct sidle_height_field_def {
  int32_t columns;           ///< Samples along x; at least 2.
  int32_t rows;              ///< Samples along z; at least 2.
  float spacing_x;           ///< From column to column, in world units; by default 1.
  float spacing_z;           ///< From row to row, in world units; by default 1.
  const float* heights;      ///< The y of each sample in world units, row by row.
  const uint8_t* holes;      ///< Null, or one for each cell: any number but 0 leaves the cell out.
  const uint8_t* materials;  ///< Null, or one for each cell: any number, to come back in hits and contacts.
} sidle_height_field_def;

/// Writes the defaults.
sidle_bool sidle_height_field_def_init(sidle_height_field_def* def);
/// Copies the samples and builds their search tree. Null after an error.
sidle_geometry3* sidle_height_field_create(const sidle_height_field_def* def);

/// A column and a row. Cell (0, 0) has its min corner at the grid's position.
typedef struct sidle_cell {
  int32_t x;  ///< The column.
  int32_t y;  ///< The row.
} sidle_cell;

/// What a cell holds. The flips act as in Tiled: first the diagonal one, then the other two.
typedef struct sidle_tile {
  uint32_t id;               ///< 0 is empty. An id that no `sidle_tile_kind` describes fills its cell, on layer 1.
  sidle_bool flip_x;         ///< Mirrors left and right.
  sidle_bool flip_y;         ///< Mirrors top and bottom.
  sidle_bool flip_diagonal;  ///< Swaps x and y.
} sidle_tile;

/// One shape of a tile.
typedef struct sidle_tile_shape {
  sidle_shape2 shape;        ///< Any but a tile grid, in world units.
  sidle_vec2 position;       ///< From the cell's min corner, in world units.
  sidle_rotation2 rotation;  ///< About that position.
  sidle_vec2 one_way;        ///< If not zero, it overrules the tile's. It does not rotate with `rotation`.
} sidle_tile_shape;

/// Writes the defaults.
sidle_bool sidle_tile_shape_init(sidle_tile_shape* shape);

/// What the tiles with one id are like.
typedef struct sidle_tile_kind {
  uint32_t id;                     ///< Any number but 0.
  const sidle_tile_shape* shapes;  ///< An array of `shape_count`.
  uint32_t shape_count;            ///< With 0, the tile fills its cell.
  sidle_vec2 one_way;              ///< As in `sidle_collider_def2`; it flips with the tile.
  uint32_t layer;                  ///< Bits for what it is. The default, 1, stands for the collider's `layer`.
  sidle_vec2 surface_velocity;     ///< As in `sidle_collider_def2`; it flips with the tile.
  sidle_bool trigger;              ///< In a scene, all the tiles of a grid that have this id are one trigger.
  int32_t floor;                   ///< As in `sidle_collider_def2`. Above 0, it takes the place of the collider's.
} sidle_tile_kind;

/// Writes the defaults.
sidle_bool sidle_tile_kind_init(sidle_tile_kind* kind);

/// What a grid of tiles is made from.
typedef struct sidle_tile_grid_def {
  int32_t width;                 ///< In cells.
  int32_t height;                ///< In cells.
  sidle_vec2 tile_size;          ///< In world units; by default 1.
  sidle_bool solid_outside;      ///< Whether all that lies outside the grid is solid, on every layer.
  const uint32_t* cells;         ///< `width * height` tile ids, row by row. With null, the grid starts empty.
  const sidle_tile_kind* kinds;  ///< An array of `kind_count`.
  uint32_t kind_count;           ///< Ids that are plain solid blocks need no kind.
  uint32_t last_passable_id;     ///< Ids up to this one are passable unless a kind describes them.
} sidle_tile_grid_def;

/// Writes the defaults.
sidle_bool sidle_tile_grid_def_init(sidle_tile_grid_def* def);
/// Copies the cells and the kinds. A grid may be moved, but not rotated or scaled. Null after an error.
sidle_geometry2* sidle_tile_grid_create(const sidle_tile_grid_def* def);

#ifdef __cplusplus
}
#endif

#endif
