#include "sim/recorder/agent/added_options.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "sim/recorder/agent_options.h"

namespace gcsim {
namespace {

std::string text_at(JNIEnv& jni, jobjectArray strings, jsize index) {
  auto* const string = static_cast<jstring>(jni.GetObjectArrayElement(strings, index));
  std::string text(static_cast<std::size_t>(jni.GetStringUTFLength(string)), '\0');
  jni.GetStringUTFRegion(string, 0, jni.GetStringLength(string), text.data());
  jni.DeleteLocalRef(string);
  return text;
}

}  // namespace

AddedOptions::AddedOptions() {
  const std::string added = environment_variable(kAddedOptionsVariable);
  unsetenv(kAddedOptionsVariable);
  std::istringstream words(added);
  words_.assign(std::istream_iterator<std::string>(words), {});

  std::string last = environment_variable(kLastOptionsVariable);
  if (last == added) {
    unsetenv(kLastOptionsVariable);
  } else if (const std::size_t at = last.rfind(' ' + added); at != std::string::npos) {
    setenv(kLastOptionsVariable, last.erase(at, added.size() + 1).c_str(), 1);
  }
}

jobjectArray AddedOptions::remove_from(JNIEnv& jni, jobjectArray arguments) const {
  const jsize count = jni.GetArrayLength(arguments);
  std::vector<std::string> all(static_cast<std::size_t>(count));
  for (jsize index = 0; index < count; ++index) all[index] = text_at(jni, arguments, index);
  const auto found = std::find_end(all.begin(), all.end(), words_.begin(), words_.end());
  const auto first = static_cast<jsize>(found - all.begin());
  const auto removed = static_cast<jsize>(found == all.end() ? 0 : words_.size());

  jobjectArray rest = jni.NewObjectArray(count - removed, jni.FindClass("java/lang/String"), nullptr);
  for (jsize index = 0; rest != nullptr && index < count - removed; ++index) {
    jobject string = jni.GetObjectArrayElement(arguments, index < first ? index : index + removed);
    jni.SetObjectArrayElement(rest, index, string);
    jni.DeleteLocalRef(string);
  }
  return rest;
}

}  // namespace gcsim
