#pragma once

#include <cstring>
#include <stdexcept>
#include <string>

#include <jvmti.h>

namespace gcsim {

inline void check(jvmtiError error, const char* purpose) {
  if (error != JVMTI_ERROR_NONE) {
    throw std::runtime_error(std::string("the JVM would not ") + purpose + ": JVMTI error " + std::to_string(error));
  }
}

inline void enable(jvmtiEnv& jvmti, jvmtiEvent event) {
  check(jvmti.SetEventNotificationMode(JVMTI_ENABLE, event, nullptr), "report its events");
}

// Owns an array or a string that a JVMTI function returns.
template <class Item>
class JvmtiResult {
 public:
  explicit JvmtiResult(jvmtiEnv& jvmti) : jvmti_(jvmti) {}
  JvmtiResult(const JvmtiResult&) = delete;
  JvmtiResult& operator=(const JvmtiResult&) = delete;
  ~JvmtiResult() { jvmti_.Deallocate(reinterpret_cast<unsigned char*>(items_)); }

  Item** out() { return &items_; }
  [[nodiscard]] Item* get() const { return items_; }

 private:
  jvmtiEnv& jvmti_;
  Item* items_ = nullptr;
};

// Such as "Ljava/lang/String;" or "[I".
inline std::string signature_of(jvmtiEnv& jvmti, jclass type) {
  JvmtiResult<char> signature(jvmti);
  check(jvmti.GetClassSignature(type, signature.out(), nullptr), "name a class");
  return signature.get();
}

inline std::string system_property(jvmtiEnv& jvmti, const char* name) {
  JvmtiResult<char> value(jvmti);
  check(jvmti.GetSystemProperty(name, value.out()), "name itself");
  return value.get();
}

inline jvmtiEnv& new_environment(JavaVM& vm, void (*ask_for)(jvmtiCapabilities&)) {
  jvmtiEnv* jvmti = nullptr;
  if (vm.GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_11) != JNI_OK) {
    throw std::runtime_error("only JDK 11 and later can be recorded, and this `java` is older");
  }
  jvmtiCapabilities capabilities;
  std::memset(&capabilities, 0, sizeof capabilities);  // Braces need not clear its unnamed bits, which the JVM reads.
  ask_for(capabilities);
  check(jvmti->AddCapabilities(&capabilities), "let the agent watch allocations");
  return *jvmti;
}

}  // namespace gcsim
