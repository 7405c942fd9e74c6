// Owners of OpenGL objects. They must go before the window does.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "window/gl_functions.hpp"

namespace sidle::playground {

template <auto& create, auto& destroy>
class GlObject {
 public:
  GlObject() { create(1, &name_); }
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;
  ~GlObject() { destroy(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

class GlProgram {
 public:
  /// Each shader is joined from its parts, after a line for GLSL 3.30. Throws if they do not compile.
  GlProgram(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }
  GLint uniform(const char* name) const { return glGetUniformLocation(name_, name); }

 private:
  GLuint name_ = glCreateProgram();
};

/// Feeds a shader's input from the bound buffer. Bytes arrive as shares of 255.
void gl_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset);

}  // namespace sidle::playground
