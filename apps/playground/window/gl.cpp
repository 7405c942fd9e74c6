#include "window/gl.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace sidle::playground {
namespace {

void attach(GLuint program, GLenum stage, std::initializer_list<const char*> parts) {
  std::string source = "#version 330 core\n";
  for (const char* part : parts) source += part;
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

GlProgram::GlProgram(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment) {
  attach(name_, GL_VERTEX_SHADER, vertex);
  attach(name_, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(name_);
  GLint is_linked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
  if (is_linked) return;
  std::array<char, 512> log = {};
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("the graphics driver refuses a shader: ") + log.data());
}

void gl_attribute(GLuint location, GLint count, GLenum type, std::size_t stride, std::size_t offset) {
  // OpenGL takes an offset into a buffer as a pointer.
  const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, static_cast<GLsizei>(stride), start);
}

}  // namespace sidle::playground
