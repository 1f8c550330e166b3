#pragma once

// What JDK 7 and 8 print under -XX:+PrintAdaptiveSizePolicy.

#include <string>

#include "model/config/jvm_setup.h"
#include "model/events/events.h"

namespace gcsim {

std::string policy_lines(const ScavengeSample& scavenge, const JvmSetup& jvm);
std::string policy_lines(const event::ResizingBegan& began, const JvmSetup& jvm);
std::string policy_lines(const SurvivorDecision& survivor, const JvmSetup& jvm);
std::string policy_lines(const GenerationSizesDecision& sizes, const JvmSetup& jvm);
std::string policy_lines(const event::SurvivorsResized& resized, const JvmSetup& jvm);
std::string policy_lines(const event::OldResized& resized, const JvmSetup& jvm);
std::string policy_lines(const event::ResizingEnded& ended, const JvmSetup& jvm);

}  // namespace gcsim
