#pragma once

#include <string>
#include <vector>

#include <jni.h>

namespace gcsim {

// The options by which gcsim chose the collector. The program is not shown them: it may hand its options or its
// environment to a JVM that chooses another, and that would not start with two.
class AddedOptions {
 public:
  // Takes them out of the environment, so it must run before the program has threads.
  AddedOptions();

  // The strings of `arguments`, which are all of the JVM's options, without these.
  jobjectArray remove_from(JNIEnv& jni, jobjectArray arguments) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace gcsim
