#pragma once

#include <cstdint>
#include <string>

#include "model/base/layout.h"

namespace gcsim::oracle {

// A class whose instances have this shape, with their other bytes in `int` and `byte` fields. Each pointer has a
// setter, and a static method stores into an array, because a store through JNI would not dirty the card that a
// program's does.
std::string class_file(const std::string& name, const Shape& shape);

inline constexpr const char* kSetterSignature = "(Ljava/lang/Object;)V";
inline constexpr const char* kElementSetter = "set";
inline constexpr const char* kElementSetterSignature = "([Ljava/lang/Object;ILjava/lang/Object;)V";
inline std::string setter_name(std::uint32_t pointer) { return "p" + std::to_string(pointer); }

}  // namespace gcsim::oracle
