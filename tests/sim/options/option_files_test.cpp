#include "sim/options/option_files.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class OptionsFile : public ::testing::Test {
 protected:
  PastedOptions read(std::string_view text, std::optional<unsigned> jdk = {}) {
    write_file("options", text);
    return OptionFiles(sources).options_for(jdk);
  }

  std::vector<std::string> options_in(std::string_view text) { return read(text).texts(); }

  std::string error_in(std::string_view text) {
    try {
      read(text);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  }

  OptionSources sources{{"options"}};

 private:
  Workspace workspace_;
};

TEST_F(OptionsFile, GivesTheSameOptionsWhateverTheWrapping) {
  for (const std::string_view text : {
           "\xEF\xBB\xBF# sizes\r\n-Xms1g\r\n\r\n#-Xmx9g\r\n-Xmx2g\r\n",
           "-Xms1g\r# -Xmx9g\r-Xmx2g\r",
           "8:-Xms1g\n7:-Xms7g\n8-13:-Xmx2g\n9-:-XX:+UseG1GC\n",
           "export A='-Xms1g' # -Xms9g\nA=\"$A -Dname='x -Xmx9g' \\\n  -Xmx2g\"\n",
           "OPTS=${OPTS:--Xms1g}\ncase $OPTS in *\"-Xmx\"*) ;; *) OPTS+=(-Xmx2g) ;; esac\necho \"try -Xmx9g\"\n",
           "@echo off\r\nREM set X=-Xms9g\r\n:: -Xms9g\r\nset \"X=%X% -Xms1g\" ^\r\n -Xmx2g\r\n",
           "FROM openjdk:8\nRUN curl -XGET x\nCMD [\"java\",\"-Xms1g\", \"-Xmx2g\",\"-jar\",\"a.jar\",\"-Xmx9g\"]\n",
           "env:\n  - name: HEAP\n    value: \"-Xms1g\"\nargs:\n  - -Xmx2g\n",
           "environment:\n  - ES_JAVA_OPTS=-Xms1g -Xmx2g\n",
           "args: [-Xms1g, -Xmx2g]\n",
           "[Service]\n;Environment=-Xms9g\nEnvironment=\"OPTS=-Xms1g -Xmx2g\"\n",
           "<!-- <arg>-Xms9g</arg>\n<arg>-Xms9g</arg> --><arg>-Xms1g</arg><option value=\"-Xmx2g\"/>\n",
           "wrapper.java.additional.1=-Xms1g\nwrapper.java.additional.2=-Xmx2g",
           "app 41 6.6 /usr/bin/java -Xms1g -cp Lib.jar:x $MORE -Xmx2g org.example.Main -Xmx9g\n",
           "java -jar -Xms1g \\\n -Dp=\"a b\" -Xmx2g app.jar \\\n -Xmx9g\n",
           "sbt -J-Xms1g -J-Xmx2g\n",
           "OPTS=\u201c\u2013Xms1g\u00a0\u2013Xmx2g\u201d\n",
           "server.args=-Xms1g -Dx\\=y \\\n  -Xmx2g\n",
           "OPTS=\x93\x96Xms1g\xa0\x97Xmx2g\x94\n",
           "test {\n  jvmArgs '-Xms1g', '-Xmx2g'\n}\n",
           "OPTS=(\n  -Xms1g  # at first\n  \"-Dx=a -Xmx9g\"\n  -Xmx2g\n)\nexec \"$JAVA\" \"${OPTS[@]}\" Main\n",
           R"json({"env": [{"name": "OPTS", "value": "-Xms1g"}],
 "command": ["java", "$(OPTS)", "-Xmx2g"]})json",
           "data:\n  jvm.options: |\n    -Xms1g\n    # -Xms9g\n    8:-Xmx2g\n    9-:-Xmx9g\n",
           "opts: >-\n  -Xms1g\n  -Xmx2g\n",
           "submit --java-options \"-Dx=1 -Xms1g\" --conf worker.options=-Xmx2g job.jar\n",
           "! -Xmx9g\nargs=-Xms1g ${DEBUG:+-ea} -Xmx2g\n",
           "command: [java, -Xms1g, -Xmx2g, Main]\nreadinessProbe:\n  command: [java, -Xmx9g, Probe]\n",
           "eval java -Dx=\\\"a b\\\" -Xms1g \"-Xmx2g\" Main\n",
           "-product\norg.example.ide\n-vmargs\n-Xms1g\n-Xmx2g\n",
           "set OPTS=-Xms1g\n\"%JAVA_HOME%\\bin\\java\" %OPTS% -cp a.jar;b.jar -Xmx2g org.example.Main\n",
       }) {
    EXPECT_THAT(options_in(text), ElementsAre("-Xms1g", "-Xmx2g")) << text;
  }
}

TEST_F(OptionsFile, MayHaveZerosBetweenItsWords) {
  using namespace std::string_view_literals;
  EXPECT_THAT(options_in("java\0-Xms1g\0-Xmx2g\0Main\0-Xmx9g\0"sv), ElementsAre("-Xms1g", "-Xmx2g"));
}

TEST_F(OptionsFile, ReadsTheEscapesOfProperties) {
  EXPECT_THAT(options_in("vm.args=-XX\\:+UseSerialGC -XX\\:SurvivorRatio\\=4\n"),
              ElementsAre("-XX:+UseSerialGC", "-XX:SurvivorRatio=4"));
}

TEST_F(OptionsFile, ATypographicDashGetsAWarning) {
  EXPECT_THAT(read("-Xms1g\n\x96Xmx2g\n").warnings, ElementsAre(HasSubstr("options:2: a typographic dash")));
  EXPECT_THAT(read("# sizes \u2013 in short\n-Xms1g\n").warnings, IsEmpty());
}

TEST_F(OptionsFile, AHeadersValuesMayHaveBlanks) {
  EXPECT_THAT(options_in("CommandLine flags: -XX:OnError=java -jar page.jar -XX:NewRatio=3 \n1.5: [GC -Xmx9g\n"),
              ElementsAre("-XX:OnError=java -jar page.jar", "-XX:NewRatio=3"));
  EXPECT_THAT(options_in("java -XX:OnError=kill -9 %p -Xmx2g Main\n"), Contains("-Xmx2g"));
}

TEST_F(OptionsFile, ABadOrMisspeltOptionIsAnErrorWithItsLine) {
  EXPECT_THAT(error_in("-Xms1g\n-Xmx2gb\n"), HasSubstr("options:2: -Xmx2gb: expected a size"));
  for (const char* const option : {"-xmx2g", "--Xmx2g", "Xmx2g", "?Xmx2g", "XX:+UseSerialGC", "-XXNewRatio=3"}) {
    EXPECT_THAT(error_in(fmt::format("\nOPTS=\"-Xms1g {}\"\n", option)),
                HasSubstr(fmt::format("options:2: {}: java would not take this", option)));
  }
  EXPECT_THAT(error_in("# -Xmx1g\n"), HasSubstr("found no JVM option"));
}

TEST_F(OptionsFile, JavasOwnVariablesComeInJavasOrder) {
  const auto in_order = ElementsAre("-Xmx1g", "-Xmx2g", "-Xmx3g", "-Xmx4g");
  EXPECT_THAT(options_in("export _JAVA_OPTIONS=-Xmx4g JDK_JAVA_OPTIONS=-Xmx2g\n"
                         "JAVA_TOOL_OPTIONS=-Xmx1g java -Xmx3g -jar a.jar\n"),
              in_order);
  EXPECT_THAT(options_in("args: [-Xmx3g]\ncommand: [java]\nenv:\n- {name: _JAVA_OPTIONS, value: -Xmx4g}\n"
                         "- name: JDK_JAVA_OPTIONS\n  value: -Xmx2g\n- value: '-Xmx1g'\n  name: JAVA_TOOL_OPTIONS\n"),
              in_order);
  EXPECT_THAT(options_in("FROM a\nCMD java -Xmx3g Main\nENV _JAVA_OPTIONS -Xmx4g\n"
                         "ENV JDK_JAVA_OPTIONS=-Xmx2g \\\n JAVA_TOOL_OPTIONS=\"-Xmx1g\"\n"),
              in_order);
  EXPECT_THAT(options_in("_JAVA_OPTIONS=-Xmx4g\nOPTS=-Xmx3g\nJDK_JAVA_OPTIONS=-Xmx2g\nJAVA_TOOL_OPTIONS=-Xmx1g\n"),
              in_order);
}

TEST_F(OptionsFile, Jdk8DoesNotReadTheLaunchersVariable) {
  const PastedOptions pasted = read("export JDK_JAVA_OPTIONS=-Xmx2g\njava -Xms1g Main\n", 8);
  EXPECT_THAT(pasted.texts(), ElementsAre("-Xms1g"));
  EXPECT_THAT(pasted.warnings, ElementsAre(HasSubstr("which JDK 8 does not read")));
}

TEST_F(OptionsFile, AVariableThatIsNotExportedIsACaveat) {
  EXPECT_THAT(read("_JAVA_OPTIONS=-Xmx2g\njava -Xms1g Main\n").caveats, ElementsAre(HasSubstr("does not export")));
  EXPECT_THAT(read("_JAVA_OPTIONS=-Xmx2g\nexport _JAVA_OPTIONS\njava -Xms1g Main\n").caveats, IsEmpty());
}

TEST_F(OptionsFile, FilesOfArgumentsAreReadInPlaceAndAFlagsFileFirst) {
  write_file("conf/more", "# sizes\n-Xmn1g '-Dx=a -Xmx9g' \"-Xms\\\n   1g\"\n");
  write_file("conf/vm", "-XX:NewRatio=5\n");
  write_file("conf/first", "NewRatio=9\n");
  write_file("conf/flags", "+UseSerialGC # NewRatio=8\nSurvivorRatio=4\n");
  write_file("conf/start", "java -Xmx2g @more -XX:Flags=first -XX:VMOptionsFile=vm -XX:Flags=flags -Xmx3g Main\n");
  const PastedOptions pasted = OptionFiles({{"conf/start"}}).options_for({});
  EXPECT_THAT(pasted.texts(), ElementsAre("-XX:+UseSerialGC", "-XX:SurvivorRatio=4", "-Xmx2g", "-Xmn1g", "-Xms1g",
                                          "-XX:NewRatio=5", "-Xmx3g"));
  EXPECT_EQ(pasted.options[1].place.brief(), "conf/flags:2");
  EXPECT_EQ(pasted.options[3].place.brief(), "conf/more:2");
}

TEST_F(OptionsFile, AFileOfArgumentsMayHoldTheProgramOrBeMissingButNotItself) {
  write_file("more", "-Xmx2g Main\n");
  EXPECT_THAT(options_in("java @more -Xmx9g\n"), ElementsAre("-Xmx2g"));
  EXPECT_THAT(read("java -Xms1g @/app/gone Main\n").caveats, ElementsAre(HasSubstr("@/app/gone on line 1")));
  EXPECT_THAT(error_in("-XX:VMOptionsFile=options\n"), HasSubstr("java refuses -XX:VMOptionsFile in a file"));
}

TEST_F(OptionsFile, WhatIsTheProgramsOrInsideAPropertyIsLeftOutWithAWarning) {
  for (const std::string_view text : {
           "java -Xmx2g -jar shop -Xmx9g\n",
           "java -Xmx2g -cp . shop -Xmx9g\n",
           "java -Xmx2g -p mods -m shop/org.example.Main -Xmx9g\n",
           "java -Xmx2g --module=shop -Xmx9g\n",
           "java -Xmx2g Shop.java -Xmx9g\n",
           "java -Xmx2g $MAIN_CLASS -Xmx9g\n",
           "-Xmx2g\n-cp shop.jar\norg.example.Main\n-Xmx9g\n",
           "java -Xmx2g '-Dworker=-ea -Xmx9g' Main\n",
           "java -Xmx2g -Dworker=-Xmx9g Main\n",
           "ENTRYPOINT [\"java\", \"-Xmx2g\", \"-jar\", \"a.jar\"]\nCMD [\"-Xmx9g\"]\n",
       }) {
    const PastedOptions pasted = read(text);
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xmx2g")) << text;
    EXPECT_THAT(pasted.warnings, ElementsAre(HasSubstr("-Xmx9g"))) << text;
  }
}

TEST_F(OptionsFile, ALaunchersValueIsNotTheProgram) {
  for (const char* const option : {"--add-modules java.sql,java.xml", "--class-path a.jar", "-classpath Lib", "-p mods",
                                   "--add-opens java.base/java.io=ALL-UNNAMED", "--patch-module=a=b", "--source 11"}) {
    const PastedOptions pasted = read(fmt::format("java -Xms1g {} -Xmx2g Main\n", option));
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xms1g", "-Xmx2g")) << option;
    EXPECT_THAT(pasted.warnings, IsEmpty()) << option;
  }
}

TEST_F(OptionsFile, TheVariablesThatItSetsAreUsed) {
  for (const std::string_view text : {
           "SIZE=2\nHEAP=\"${SIZE}g\"\njava -Xmx$HEAP Main\n",
           "set HEAP=2g\njava -Xmx%HEAP% Main\n",
           "$heap = '2g'\n& java \"-Xmx$heap\" Main\n",
           "HEAP := 2g\nrun:\n\tjava -Xmx$(HEAP) Main\n",
           "heap: 2g\nopts: -Xmx{{ heap }}\n",
           "[Service]\nExecStart=/usr/bin/java -Xmx${HEAP} Main\nEnvironment=HEAP=2g\n",
           "HEAP=2g\nSTART=\"java -Xmx${HEAP:-9g} Main\"\nexec $START\n",
       }) {
    const PastedOptions pasted = read(text);
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xmx2g")) << text;
    EXPECT_THAT(pasted.caveats, IsEmpty()) << text;
  }
}

TEST_F(OptionsFile, VariablesComeWhereTheCommandHasThem) {
  const PastedOptions pasted = read("LATE=-Xmx2g\nEARLY=-Xmn9g\nEARLY=-Xmx1g\njava $EARLY $LATE Main\n");
  EXPECT_THAT(pasted.texts(), ElementsAre("-Xmx1g", "-Xmx2g"));
  EXPECT_EQ(pasted.options[0].place.line, 3);
  EXPECT_EQ(pasted.options[0].variable, "EARLY");
  EXPECT_THAT(pasted.warnings, ElementsAre("options:2: -Xmn9g is lost when line 3 sets EARLY again"));
}

TEST_F(OptionsFile, AVariableThatItDoesNotSetIsSaidAndCanBeGiven) {
  constexpr std::string_view kComputed = "HEAP=$(expr $ALL / 2)\njava -Xmx${HEAP}m $MORE Main\n";
  EXPECT_THAT(error_in(kComputed), AllOf(HasSubstr("options:2: "), HasSubstr("--var HEAP=VALUE")));
  EXPECT_THAT(read("java -Xmx${HEAP:-1g} Main\n").caveats, ElementsAre(HasSubstr("when HEAP is not set")));
  EXPECT_THAT(read("OPTS=\"$OPTS -Xmx1g\"\n").warnings, ElementsAre(HasSubstr("OPTS is taken to be empty")));
  sources.variables["HEAP"] = "300";
  EXPECT_THAT(read(kComputed).caveats, ElementsAre(HasSubstr("--var MORE=VALUE")));
  sources.variables["MORE"] = "-Xms1m -Xmn1m";
  EXPECT_THAT(options_in(kComputed), ElementsAre("-Xmx300m", "-Xms1m", "-Xmn1m"));
}

TEST_F(OptionsFile, WhatMayReachTheJvmInAnotherWayIsACaveat) {
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"ENV JAVA_OPTS=-Xmx2g\nCMD [\"java\", \"Main\"]\n", "does not reach the java command on line 2"},
           {"OPTS=-Xms1g\nsed -i s/A/-Xmx2g/ conf\n", "-Xmx2g on line 2"},
           {"OPTS=-Xms1g\nSEARCH_HEAP_SIZE=2g\n", "SEARCH_HEAP_SIZE on line 2"},
           {"-Xms1g\nshop\n-Xmx9g\n", "-Xmx9g on line 3"},
           {"<heap max-size=\"2g\"/>\n<option value=\"-Xms1g\"/>\n", "max-size on line 1"},
           {". ./sizes.sh\nOPTS=-Xms1g\n", "\"source\" brings in on line 1"},
           {"envFrom:\n- secretRef: {name: a}\nargs: [-Xms1g]\n", "\"envFrom\""},
           {"docker run -m 1g openjdk:8u181-jre java -Xms1m Main\n", "older than 8u191"},
           {"Our pod has\nargs: [-Xms1g]\nlimits:\n  memory: 1Gi\n", "keys around line 3"},
           {"goto small\nset O=-Xmx8g\n:small\n", "\"goto\" on line 1"},
           {"export OPTS=-Xmx2g\njava Check\nexec server start\n", "none of the file's java commands"},
       }) {
    EXPECT_THAT(read(text).caveats, ElementsAre(HasSubstr(std::string(words)))) << text;
  }
}

// Each has -Xmx8g on line 2 for when MODE is "big", and otherwise -Xmx1g on line 4.
constexpr std::array kBranches{
    "if [ \"$MODE\" = big ]; then\n  O=-Xmx8g\nelse\n  O=-Xmx1g\nfi\n",
    "case \"$MODE\" in\n  huge|b*) O=-Xmx8g ;;\n  *)\n  O=-Xmx1g ;;\nesac\njava $O Main\n",
    "if /i \"%MODE%\"==\"BIG\" (\n  set O=-Xmx8g\n) else (\n  set O=-Xmx1g\n)\n",
    "if ($env:MODE -eq 'big') {\n  $o = '-Xmx8g'\n} else {\n  $o = '-Xmx1g'\n}\n",
    "ifeq ($(MODE),big)\nO = -Xmx8g\nelse\nO = -Xmx1g\nendif\n",
    "if [[ -n $MODE ]]\nthen SIZE=8\nelse\n SIZE=1\nfi\njava -Xmx${SIZE}g Main\n",
};

TEST_F(OptionsFile, ABranchThatItCannotDecideIsACaveat) {
  for (const char* const text : kBranches) {
    const PastedOptions pasted = read(text);
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xmx1g")) << text;
    EXPECT_THAT(pasted.caveats, ElementsAre(AllOf(HasSubstr("cannot be decided"), HasSubstr("--take 3")))) << text;
  }
}

TEST_F(OptionsFile, ALineOrAVariableChoosesAnArm) {
  for (const OptionSources& choice : {OptionSources{.files = {"options"}, .takes = {{.line = 2}}},
                                      OptionSources{.files = {"options"}, .variables = {{"MODE", "big"}}}}) {
    sources = choice;
    for (const char* const text : kBranches) {
      const PastedOptions pasted = read(text);
      EXPECT_THAT(pasted.texts(), ElementsAre("-Xmx8g")) << text;
      EXPECT_THAT(pasted.caveats, IsEmpty()) << text;
    }
  }
}

TEST_F(OptionsFile, ArmsOnOneLineAreCounted) {
  constexpr std::string_view kText = "[ -f /big ] && O=-Xmx8g || O=-Xmx1g\n";
  EXPECT_THAT(read(kText).caveats, ElementsAre(HasSubstr("--take 1 or --take 1.2")));
  sources.takes = {{.line = 1, .ordinal = 2}};
  EXPECT_THAT(options_in(kText), ElementsAre("-Xmx1g"));
  sources.takes = {{.line = 7}};
  EXPECT_THAT(error_in(kText), HasSubstr("options:7: --take finds nothing to choose"));
}

TEST_F(OptionsFile, ABranchOnTheJdksVersionGoesByTheJdk) {
  constexpr std::string_view kText =
      "JAVA_MAJOR=$(version)\nif [ $JAVA_MAJOR -ge 9 ]; then O=-XX:+UseG1GC\n"
      "elif (( JAVA_MAJOR > 7 )); then O=-Xmx8g\nelse O=-Xmx7g\nfi\n";
  EXPECT_THAT(read(kText, 8).texts(), ElementsAre("-Xmx8g"));
  EXPECT_THAT(read(kText, 7).texts(), ElementsAre("-Xmx7g"));
}

TEST_F(OptionsFile, ABranchThatTheFileDecidesOrThatDoesNotMatterGetsNoWord) {
  const PastedOptions pasted = read(
      "MODE=big\nO=-Xms1g\nif [ $MODE != big ]; then O=-Xmx1g; fi\n"
      "if [ -d /logs ]; then O=\"$O -Dlogs=/logs -XX:+PrintGC\"; fi\njava $O Main\n");
  EXPECT_THAT(pasted.texts(), ElementsAre("-Xms1g", "-XX:+PrintGC"));
  EXPECT_THAT(pasted.caveats, IsEmpty());
}

TEST_F(OptionsFile, AnErrorInAGuessedArmSaysHowToTakeAnother) {
  EXPECT_THAT(error_in("if is_new; then\n O=-XX:+UseZGC\nelse\n O=-Xmx1g\nfi\n"),
              AllOf(HasSubstr("options:2: -XX:+UseZGC"), HasSubstr("--take 3")));
}

TEST_F(OptionsFile, OfSeveralJvmsOneCanBeChosen) {
  for (const std::string_view text : {
           "# two\njava -Xmx1g First\njava -Xmx2g Second\n",
           "# two\nFIRST_OPTS=-Xmx1g\nSECOND_OPTS=-Xmx2g\n",
           "services:\n  first: {command: java -Xmx1g First}\n  second:\n    command: java -Xmx2g Second\n",
           "{{ if .small }}\nopts: -Xmx1g\n{{ else }}\nopts: -Xmx2g\n{{ end }}\n",
       }) {
    sources.takes = {};
    EXPECT_THAT(read(text).caveats, ElementsAre(HasSubstr("--take 3"))) << text;
    for (const auto& [line, option] : {std::pair{2U, "-Xmx1g"}, {3U, "-Xmx2g"}}) {
      sources.takes = {{.line = line}};
      EXPECT_THAT(options_in(text), ElementsAre(option)) << text;
      EXPECT_THAT(read(text).caveats, IsEmpty()) << text;
    }
  }
}

TEST_F(OptionsFile, NamesItsJdk) {
  for (const auto& [text, version] : std::initializer_list<std::pair<std::string_view, unsigned>>{
           {"FROM maven:3-eclipse-temurin-21 AS build\nFROM azul/zulu-openjdk-alpine:11-jre\n", 11},
           {"ARG V=17\nFROM amazoncorretto:${V} AS base\nFROM node:20\nFROM base\n", 17},
           {"from tomcat:9-jdk8\n", 8},
           {"FROM debian:12\nRUN apt-get install -y openjdk-17-jre-headless\n", 17},
           {"FROM openjdk:21\nENV JAVA_HOME /opt/jdk1.7.0_80\n", 7},
           {"set JAVA_HOME=C:\\Program Files\\Java\\jre1.8.0_202\n", 8},
           {"JAVA_HOME=/opt/jdk-21\n/usr/lib/jvm/java-1.7.0-openjdk/bin/java -Xmx1g Main\n", 7},
           {"docker run --rm gcr.io/distroless/java17-debian12 a.jar\n", 17},
           {"sdk use java 17.0.2-tem\n", 17},
           {"java-version=21\n", 21},
           {"image: my-java-shop:12\n", 0},
           {"# was openjdk:21\n", 0},
       }) {
    const auto jdk = read(std::string(text) + "JAVA_TOOL_OPTIONS=-Xms1g\n").named_jdk;
    EXPECT_EQ(jdk ? jdk->value : 0, version) << text;
  }
}

// 8u472 gives these figures for the same limits of its cgroup.
TEST_F(OptionsFile, GivesTheLimitsOfTheContainerThatHasTheOptions) {
  for (const auto& [text, processors, memory] : std::initializer_list<std::tuple<std::string_view, unsigned, Bytes>>{
           {"containers:\n- name: proxy\n  resources: {limits: {cpu: 9, memory: 9Gi}}\n- args: [-Xms8m]\n  resources:\n"
            "    limits:\n      cpu: 1100m\n      memory: 1.5Gi\n    requests: {cpu: 1, memory: 1Gi}\n",
            2, 1536 * kMiB},
           {"resources:\n  limits: {cpu: \"3\", memory: 1G}\n", 3, Bytes{1'000'000'000}},
           {"services:\n  a:\n    deploy:\n      resources:\n        limits: {cpus: '0.5', memory: 1G}\n", 1, kGiB},
           {"services:\n  a:\n    mem_limit: 512m  # enough\n    cpuset: 0-2,5\n", 4, 512 * kMiB},
           {"```yaml\n$ cat pod.yaml\n// ours\nname: a\n  limits: {cpu: 1, memory: 1Gi}\n```\n", 1, kGiB},
           {"docker run -m 2g --cpus=2.5 -e OPTS=-Xms8m -p 80:80 shop\n", 3, 2 * kGiB},
       }) {
    const ContainerLimits limits = read(text).limits;
    ASSERT_TRUE(limits.processors && limits.memory) << text;
    EXPECT_EQ(limits.processors->value, processors) << text;
    EXPECT_EQ(limits.memory->value, memory) << text;
  }
}

TEST_F(OptionsFile, ALimitThatIsNotUsedIsACaveat) {
  for (const std::string_view text :
       {"limits:\n  memory: {{ .size }}\n", "limits:\n  memory: 512m\n", "\nMemoryMax=1G\n"}) {
    EXPECT_THAT(read(text).caveats, ElementsAre(HasSubstr("on line 2 of options is not used"))) << text;
  }
}

TEST_F(OptionsFile, WhatAShellWouldNotPassOnDoesNotOverrideWhatItWould) {
  for (const std::string_view text : {
           "O=${O:-\"-server -Dzone=$ZONE -Xms1g -Xmx2g\"}\njava $O Main\n",
           "start() {\n  java -Xms1g $O Main\n}\nO=-Xmx2g\nstart\n",
           "O=-Xmx2g\ncat <<-END\n\tDon't set\n\tO=-Xmx9g\n\tEND\njava -Xms1g $O Main\n",
           "O=-Xmx2g\n: <<'END'\nO=-Xmx9g\nEND\njava -Xms1g $O Main\n",
           "java -Xms1g 2>errors `# the most` -Durl=a\\&b > /dev/null -Xmx2g Main\n",
           "export JAVA_TOOL_OPTIONS=-Xms1g\nJAVA_TOOL_OPTIONS=-Xmx9g ./migrate\njava -Xmx2g Main\n",
           "_JAVA_OPTIONS=-Xmx9g java Migrate\njava -Xms1g -Xmx2g Main\n",
           "JAVA=$(which java)\nUNUSED=-Xmn9m\n$JAVA -Xms1g -Xmx2g Main\n",
           "OUT=$(java -Xms1g -Xmx2g Main)\n",
           "H=${1:-2g}\njava -Xms1g -Xmx$H Main\n",
           "set -- -Xms1g -Xmx2g\nexec java \"$@\" Main\n",
           "java -Xmx32m -version || exit\nexport O='-Xms1g -Xmx2g'\nexec server\n",
           "O=-Xmx2g\nif false; then O=-Xmx9g; fi\njava -Xms1g $O Main\n",
       }) {
    EXPECT_THAT(options_in(text), ElementsAre("-Xms1g", "-Xmx2g")) << text;
  }
}

TEST_F(OptionsFile, OtherToolsPassOnTheirOptionsWhole) {
  for (const std::string_view text : {
           "set opts=-Xms1g\nset OPTS=%Opts% -Xmx2g\njava %opts% Main\n",
           "$o = '-Xms1g', '-Xmx2g'\n<#\n$o = '-Xmx9g'\n#>\n& java $O Main\n",
           "set CP=\nfor %%i in (*.jar) do call :add %%i\njava -cp %CP% -Xms1g -Xmx2g Main\n",
           "jsvc -cp a.jar -Xms1g -user shop -Xmx2g org.example.Main\n",
           "--exec\n--module=http\n-Xms1g\n-Xmx2g\n",
           "mvn test -DargLine=\"-Xms1g -Xmx2g\"\n",
           "echo 'OPTS=\"-Xms1g -Xmx2g\"' >> setenv.sh\n",
           "cat > setenv.sh <<END\nOPTS='-Xms1g -Xmx2g'\nEND\n",
           "FROM a\nRUN _JAVA_OPTIONS=-Xmx9g ./build\nCMD java -Xms1g -Xmx2g Main\n",
           "services:\n  a:\n    build: {args: {TOOL: -Xmx9g}}\n    environment: {OPTS: -Xms1g -Xmx2g}\n",
           "ARG O=-Xmx2g\nENV O=$O\nCMD java -Xms1g $O Main\n",
           "java -Xms1g -Dnames=(a) -Xmx2g Main\n",
           "services:\n  a: {environment: {OPTS: -Dinit}}\n  b: {environment: {OPTS: -Xms1g -Xmx2g}}\n",
       }) {
    const PastedOptions pasted = read(text);
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xms1g", "-Xmx2g")) << text;
    EXPECT_THAT(pasted.caveats, IsEmpty()) << text;
  }
}

TEST_F(OptionsFile, AHeapThatRestsOnWhatIsNotFollowedIsACaveat) {
  for (const auto& [text, words] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"O=-Xmx2g\nsmall() {\n  O=-Xmx64m\n}\njava $O Main\n", "function on line 2"},
           {"O=-Xmx2g\n(O=-Xmx64m; ./tool)\njava $O Main\n", "\"(\" on line 2"},
           {"O=-Xmx2g\nO=${O//a/b}\njava $O Main\n", "on line 2 of options is not known"},
           {"if big; then M=a; else M=b; fi\nN=$M\nif [ $N = a ]; then O=-Xmx8g; fi\n", "branch on line 3"},
           {"check\nif [ $? -ne 0 ]; then O=-Xmx8g; fi\n", "branch on line 2"},
           {"set O=-Xmx1g\nif \"%~1\"==\"big\" set O=-Xmx8g\n", "branch on line 2"},
           {"java -Xmx64m Migrate\nexec java -jar shop.jar\n", "the one on line 1 of options is"},
           {"ENV O=-Xmx2g\nCMD [\"java\", \"$O\", \"Main\"]\n", "Docker puts no values"},
           {"[Service]\nEnvironment=O=-Xms1g -Xmx2g\n", "systemd passes on only the first"},
           {"start() { java -Xmx$H Main; }\nH=2g\nstart\nH=1g\n", "function on line 1"},
           {"O=-Xmx1g\n. /etc/default/shop 2>/dev/null\n", "\"source\" brings in on line 2"},
           {"set O=-Xmx1g\ncall setenv.bat\n", "\"call\" brings in on line 2"},
           {"O=-Xmx1g\nexport $(cat .env)\n", "\"export\" brings in on line 2"},
           {"ARG O=-Xmx2g\nCMD java $O Main\n", "ARG sets it only for the build"},
           {"FROM tomcat:10\nENV O=-Xmx2g\n", "does not say which JDK"},
           {"java -Xms1g -Dname=My Shop -Xmx2g -jar a.jar\n", "Shop on line 1 of options is taken for the main class"},
           {"taskset -c 0 java -Xmx1g Main\n", "\"taskset\" sets on line 1"},
           {"spark.driver.memory 2g\nspark.driver.extraJavaOptions -Xms1g\n", "\"spark.driver.memory\""},
           {"master:\n  JAVA_OPTS: -Xmx1g\nworker:\n  JAVA_OPTS: -Xmx2g\n", "Lines 2 and 4"},
       }) {
    EXPECT_THAT(read(text).caveats, ElementsAre(HasSubstr(std::string(words)))) << text;
  }
}

TEST_F(OptionsFile, ALoopOrAReadLeavesItsVariableUnknown) {
  for (const char* const text : {"H=1g\nfor H in 2g 4g; do java -Xmx$H Main; done\n", "H=1g\nread -r H\nO=-Xmx$H\n"}) {
    EXPECT_THAT(error_in(text), HasSubstr("--var H=VALUE")) << text;
  }
}

TEST_F(OptionsFile, AContainerGetsWhatItsAliasesNameAndNoLimitOfAnother) {
  for (const std::string_view text : {
           "docker run -m 256m cache\ndocker run -m 1g -e OPTS=-Xms8m shop\ndocker run -m 2g proxy\n",
           "x-a: &a -Xms8m\nx-b: &b -Xmx9g\nservices:\n  db: {mem_limit: 2g}\n"
           "  shop:\n    mem_limit: 1g\n    environment: {OPTS: *a}\n",
           "x-a: &a\n  mem_limit: 2g\n  environment: [OPTS=-Xms8m]\nservices:\n  shop:\n    mem_limit: 1g\n    <<: "
           "*a\n",
       }) {
    const PastedOptions pasted = read(text);
    EXPECT_THAT(pasted.texts(), ElementsAre("-Xms8m")) << text;
    EXPECT_EQ(pasted.limits.memory ? pasted.limits.memory->value : Bytes{}, kGiB) << text;
    EXPECT_THAT(pasted.caveats, IsEmpty()) << text;
  }
}

TEST_F(OptionsFile, AliasesThatMultiplyWithoutEndAreRefused) {
  std::string text = "a: &a " + std::string(100'000, 'x') + '\n';
  for (int i = 0; i < 40; ++i) text += "a: &a [*a, *a]\n";
  EXPECT_THAT(error_in(text), HasSubstr("the aliases repeat more than"));
}

TEST_F(OptionsFile, OneThatGrowsOrNestsWithoutEndIsRefused) {
  std::string doubling = "A=-Xmx1g\n";
  std::string nesting;
  for (int i = 0; i < 101; ++i) {
    doubling += "A=$A$A\n";
    nesting += "if a; then\n";
  }
  EXPECT_THAT(error_in("A=" + std::string(100'000, 'a') + doubling.substr(8)),
              HasSubstr("the variables take more than"));
  EXPECT_THAT(error_in(nesting), HasSubstr("options:101: nested more than 100 deep"));
}

}  // namespace
}  // namespace gcsim
