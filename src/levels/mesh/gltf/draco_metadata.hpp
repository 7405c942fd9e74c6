// The metadata of a Draco stream, which says nothing about collision.
#pragma once

#include <draco/core/decoder_buffer.h>

namespace sidle::levels::gltf {

/// Moves past the metadata and takes no memory for it. False if it declares more than the stream holds.
bool skip_draco_metadata(draco::DecoderBuffer& stream);

}  // namespace sidle::levels::gltf
