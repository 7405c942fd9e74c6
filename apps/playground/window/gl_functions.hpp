// OpenGL's functions as pointers, which SDL finds at run time. The program links no OpenGL library, as that of Windows
// has only the functions of OpenGL 1.1.
#pragma once

// The prototypes give the pointers their types, and are never called.
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

// All that the playground calls. One that is missing here fails to link.
// clang-format off
#define SIDLE_GL_FUNCTIONS(X) \
  X(glAttachShader) X(glBindBuffer) X(glBindFramebuffer) X(glBindRenderbuffer) X(glBindTexture) X(glBindVertexArray) \
  X(glBlendFuncSeparate) X(glBlitFramebuffer) X(glBufferData) X(glCheckFramebufferStatus) X(glClear) X(glClearColor) \
  X(glCompileShader) X(glCreateProgram) X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) \
  X(glDeleteProgram) X(glDeleteRenderbuffers) X(glDeleteShader) X(glDeleteTextures) X(glDeleteVertexArrays) \
  X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDrawArrays) X(glDrawArraysInstanced) X(glDrawBuffer) X(glEnable) \
  X(glEnableVertexAttribArray) X(glFramebufferRenderbuffer) X(glFramebufferTexture2D) X(glGenBuffers) \
  X(glGenFramebuffers) X(glGenRenderbuffers) X(glGenTextures) X(glGenVertexArrays) X(glGetError) \
  X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetUniformLocation) X(glLinkProgram) X(glPixelStorei) \
  X(glPolygonMode) X(glPolygonOffset) X(glReadBuffer) X(glReadPixels) X(glRenderbufferStorageMultisample) \
  X(glShaderSource) X(glTexImage2D) X(glTexParameteri) X(glUniform1f) X(glUniform3f) X(glUniform4f) \
  X(glUniformMatrix4fv) X(glUseProgram) X(glVertexAttribDivisor) X(glVertexAttribPointer) X(glViewport)
// clang-format on

namespace sidle::playground {

// Within this namespace, each pointer hides the function of the same name.
#define SIDLE_GL_POINTER(name) inline decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
SIDLE_GL_FUNCTIONS(SIDLE_GL_POINTER)
#undef SIDLE_GL_POINTER

/// Sets the pointers for the current context. Throws if the driver lacks a function.
void load_gl_functions();

}  // namespace sidle::playground
