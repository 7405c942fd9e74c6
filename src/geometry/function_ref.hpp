// A reference to something that can be called. Unlike `std::function` it never allocates.
#pragma once

namespace sidle::detail {

/// The function must outlive it.
template <class... Arguments>
class FunctionRef {
 public:
  template <class Function>
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* erased, Arguments... arguments) {
          (*static_cast<const Function*>(erased))(arguments...);
        }) {}

  void operator()(Arguments... arguments) const { call_(function_, arguments...); }

 private:
  const void* function_;
  void (*call_)(const void*, Arguments...);
};

}  // namespace sidle::detail
