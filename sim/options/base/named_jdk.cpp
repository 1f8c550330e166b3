#include "sim/options/base/named_jdk.h"

#include <string>

#include "sim/options/base/pattern.h"

namespace gcsim {

std::optional<unsigned> major_version(std::string_view version) {
  static const Pattern number(R"((?:1\.([5-9])|([5-9]|[1-4]\d))(?:\D.*)?)");
  const auto found = number.whole(version);
  if (!found) return std::nullopt;
  return static_cast<unsigned>(std::stoul(std::string((*found)[1]).append((*found)[2])));
}

std::optional<unsigned> jdk_named_in(std::string_view name) {
  // After any other word, a number is the version of a program or of an operating system.
  static const Pattern jdk(
      R"((?i)(?:jdk|jre|java|temurin|corretto|zulu|semeru|graalvm|liberica|sapmachine|dragonwell|java_home +-v *))"
      R"((?:(?:[-:_](?:alpine|musl|debian|centos|ubuntu|rocky|runtimes?|container|community|open|se|headless))*[-_:/@])?)"
      R"(["']?(\d[\d.]*))");
  while (const auto found = jdk.take_next(name)) {
    if (const auto version = major_version(found->back())) return version;
  }
  return std::nullopt;
}

bool predates_container_support(std::string_view name) {
  static const Pattern early(R"((8u|1\.8\.0[_.])(\d\d?|1[0-8]\d)(\D|$))");
  return jdk_named_in(name) == 8U && early.find(name);
}

bool is_image_of_any_jdk(std::string_view image) {
  static const Pattern jdk(
      R"((?i)(.*/)?[\w-]*(openjdk|temurin|corretto|sapmachine|tomcat|jetty|wildfly|maven|gradle)[\w-]*([:@].*)?)");
  return jdk.matches(image) && !jdk_named_in(image);
}

bool holds_jdk_folder(std::string_view variable) {
  static const Pattern name(R"((?i)(.*[._])?(java|jre|jdk)[._]?(home|dir|path|bin|cmd|command|exe)?|PATH)");
  return name.matches(variable);
}

bool holds_jdk_version(std::string_view variable) {
  static const Pattern name(R"((?i)_?(java|jdk|jre|jvm)[._-]?(runtime[._-]|spec[._-])?(major|ver|release)[\w.-]*)");
  return name.matches(variable);
}

}  // namespace gcsim
