#pragma once

#include <optional>
#include <string_view>

namespace gcsim {

// The major version in the name of an image, a package or a folder: 17 for eclipse-temurin:17-jre, 8 for jdk1.8.0_202.
std::optional<unsigned> jdk_named_in(std::string_view name);

// The same for a version alone, such as "1.8" or "17.0.2".
std::optional<unsigned> major_version(std::string_view version);

// Whether it is the name of an update of JDK 8 from before 191, which does not know that it is in a container.
bool predates_container_support(std::string_view name);

// The image of a JDK or of a tool that brings one, with a tag that does not say of which.
bool is_image_of_any_jdk(std::string_view image);

// Such as JAVA_HOME, and such as JAVA_VERSION.
bool holds_jdk_folder(std::string_view variable);
bool holds_jdk_version(std::string_view variable);

}  // namespace gcsim
