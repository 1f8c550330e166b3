#pragma once

// Every -XX flag of the modelled JDKs, as those JVMs list it or answer to it. Only they were asked, so a life is the
// shortest that agrees with them, unless the flag is one that advice names. A flag that came back, or whose lock
// changed, has several lives, the earliest first.

#include <array>
#include <string_view>

#include "model/config/jdks/flag_lives.h"

namespace gcsim {

struct FlagsOfOneLife {
  FlagLife life;
  std::string_view names;
};

// clang-format off
inline constexpr auto kRealFlags = std::to_array<FlagsOfOneLife>({
    {{}, R"(
      AdaptiveSizeDecrementScaleFactor AdaptiveSizeMajorGCDecayTimeScale AdaptiveSizePolicyInitializingSteps
      AdaptiveSizePolicyOutputInterval AdaptiveSizePolicyWeight AdaptiveSizeThroughPutPolicy AdaptiveTimeWeight
      AggressiveHeap AlignVector AllocateInstancePrefetchLines AllocatePrefetchDistance AllocatePrefetchInstr
      AllocatePrefetchLines AllocatePrefetchStepSize AllocatePrefetchStyle AllowParallelDefineClass
      AllowUserSignalHandlers AlwaysActAsServerClassMachine AlwaysCompileLoopMethods AlwaysPreTouch AlwaysRestoreFPU
      AlwaysTenure AutoBoxCacheMax BCEATraceLevel BackgroundCompilation BlockLayoutByFrequency
      BlockLayoutMinDiamondPercentage BlockLayoutRotateLoops C1OptimizeVirtualCallProfiling C1ProfileBranches
      C1ProfileCalls C1ProfileCheckcasts C1ProfileInlinedCalls C1ProfileVirtualCalls C1UpdateMethodData CICompilerCount
      CICompilerCountPerCPU CITime CheckJNICalls ClassUnloading ClipInlining CodeCacheExpansionSize CompileCommand
      CompileCommandFile CompileOnly CompileThreshold CompilerThreadPriority CompilerThreadStackSize ConcGCThreads
      ConditionalMoveLimit DTraceAllocProbes DTraceMethodProbes DTraceMonitorProbes DisableAttachMechanism
      DisableExplicitGC DisplayVMOutputToStderr DisplayVMOutputToStdout DoEscapeAnalysis DontCompileHugeMethods
      EagerXrunInit EliminateAllocationArraySizeLimit EliminateAllocations EliminateLocks EliminateNestedLocks
      ErgoHeapSizeLimit ErrorFile EscapeAnalysisTimeout EstimateArgEscape ExplicitGCInvokesConcurrent
      ForceTimeHighResolution FreqInlineSize G1ConcMarkStepDurationMillis G1ConcRefinementThreads G1ConfidencePercent
      G1HeapRegionSize G1HeapWastePercent G1MixedGCCountTarget G1RSetUpdatingPauseTimePercent G1RefProcDrainInterval
      G1ReservePercent G1SATBBufferEnqueueingThresholdPercent G1SATBBufferSize G1UpdateBufferSize GCDrainStackTargetSize
      GCHeapFreeLimit GCPauseIntervalMillis GCTimeLimit GCTimeRatio HeapBaseMinAddress HeapDumpAfterFullGC
      HeapDumpBeforeFullGC HeapDumpOnOutOfMemoryError HeapDumpPath HeapMaximumCompactionInterval HeapSizePerGCThread
      IgnoreUnrecognizedVMOptions IncrementalInline InitialCodeCacheSize InitialHeapSize InitialSurvivorRatio
      InitialTenuringThreshold InitiatingHeapOccupancyPercent Inline InlineSmallCode InteriorEntryAlignment
      InterpreterProfilePercentage JavaMonitorsInStackTrace JavaPriority10_To_OSPriority JavaPriority1_To_OSPriority
      JavaPriority2_To_OSPriority JavaPriority3_To_OSPriority JavaPriority4_To_OSPriority JavaPriority5_To_OSPriority
      JavaPriority6_To_OSPriority JavaPriority7_To_OSPriority JavaPriority8_To_OSPriority JavaPriority9_To_OSPriority
      LargePageHeapSizeThreshold LargePageSizeInBytes LiveNodeCountInliningCutoff LoadExecStackDllInVMThread
      LoopMaxUnroll LoopOptsCount LoopUnrollLimit LoopUnrollMin LoopUnswitching ManagementServer MarkStackSize
      MarkStackSizeMax MarkSweepAlwaysCompactCount MarkSweepDeadRatio MaxBCEAEstimateLevel MaxBCEAEstimateSize
      MaxDirectMemorySize MaxFDLimit MaxGCPauseMillis MaxHeapFreeRatio MaxHeapSize MaxInlineLevel MaxInlineSize
      MaxJavaStackTraceDepth MaxJumpTableSize MaxJumpTableSparseness MaxLabelRootDepth MaxLoopPad MaxNewSize
      MaxNodeLimit MaxRAM MaxRecursiveInlineLevel MaxTenuringThreshold MaxTrivialSize MaxVectorSize MethodFlushing
      MinHeapDeltaBytes MinHeapFreeRatio MinJumpTableSize MinSurvivorRatio MinTLABSize MultiArrayExpandLimit
      NUMAChunkResizeWeight NUMAInterleaveGranularity NUMASpaceResizeRate NUMAStats NativeMemoryTracking
      NeverActAsServerClassMachine NeverTenure NewRatio NewSize NewSizeThreadIncrease NodeLimitFudgeFactor
      NumberOfLoopInstrToAlign ObjectAlignmentInBytes OldPLABSize OmitStackTraceInFastThrow OnError OnOutOfMemoryError
      OnStackReplacePercentage OptimizeFill OptimizePtrCompare OptimizeStringConcat OptoBundling OptoLoopAlignment
      OptoScheduling PLABWeight PSChunkLargeArrays ParGCArrayScanChunk ParallelGCBufferWastePct ParallelGCThreads
      ParallelRefProcBalancingEnabled ParallelRefProcEnabled PartialPeelAtUnsignedTests PartialPeelLoop
      PartialPeelNewPhiDelta PausePadding PerBytecodeRecompilationCutoff PerBytecodeTrapLimit
      PerMethodRecompilationCutoff PerMethodTrapLimit PerfAllowAtExitRegistration PerfBypassFileSystemCheck
      PerfDataMemorySize PerfDataSaveFile PerfDataSaveToFile PerfDisableSharedMem PerfMaxStringConstLength
      PreferInterpreterNativeStubs PrefetchCopyIntervalInBytes PrefetchScanIntervalInBytes PretenureSizeThreshold
      PrintClassHistogram PrintCommandLineFlags PrintCompilation PrintConcurrentLocks PrintFlagsFinal PrintFlagsInitial
      PrintHeapAtSIGBREAK PrintStringTableStatistics PrintTieredEvents PrintVMOptions PrintWarnings ProfileInterpreter
      ProfileMaturityPercentage PromotedPadding QueuedAllocationWarningCount RangeCheckElimination ReassociateInvariants
      ReduceBulkZeroing ReduceFieldZeroing ReduceInitialCardMarks ReduceSignalUsage RelaxAccessControlCheck
      ReservedCodeCacheSize ResizePLAB ResizeTLAB RestoreMXCSROnJNICalls RewriteBytecodes RewriteFrequentPairs
      SafepointTimeout SafepointTimeoutDelay SelfDestructTimer ShowMessageBoxOnError SoftRefLRUPolicyMSPerMB
      SplitIfBlocks StackRedPages StackShadowPages StackTraceInThrowable StackYellowPages StartAttachListener
      StringTableSize SuppressFatalErrorMessage SurvivorPadding SurvivorRatio TLABAllocationWeight
      TLABRefillWasteFraction TLABSize TLABWasteIncrement TLABWasteTargetPercent TargetPLABWastePct TargetSurvivorRatio
      TenuredGenerationSizeIncrement TenuredGenerationSizeSupplement TenuredGenerationSizeSupplementDecay
      ThreadPriorityPolicy ThreadPriorityVerbose ThreadStackSize ThresholdTolerance Tier0BackedgeNotifyFreqLog
      Tier0InvokeNotifyFreqLog Tier0ProfilingStartPercentage Tier23InlineeNotifyFreqLog Tier2BackEdgeThreshold
      Tier2BackedgeNotifyFreqLog Tier2CompileThreshold Tier2InvokeNotifyFreqLog Tier3BackEdgeThreshold
      Tier3BackedgeNotifyFreqLog Tier3CompileThreshold Tier3DelayOff Tier3DelayOn Tier3InvocationThreshold
      Tier3InvokeNotifyFreqLog Tier3LoadFeedback Tier3MinInvocationThreshold Tier4BackEdgeThreshold
      Tier4CompileThreshold Tier4InvocationThreshold Tier4LoadFeedback Tier4MinInvocationThreshold TieredCompilation
      TieredCompileTaskTimeout TieredRateUpdateMaxTime TieredRateUpdateMinTime TieredStopAtLevel TraceJVMTI
      TrackedInitializationLimit TypeProfileMajorReceiverPercent TypeProfileWidth UnguardOnExecutionViolation UseAES
      UseAVX UseAdaptiveGenerationSizePolicyAtMajorCollection UseAdaptiveGenerationSizePolicyAtMinorCollection
      UseAdaptiveNUMAChunkSizing UseAdaptiveSizeDecayMajorGCCost UseAdaptiveSizePolicy
      UseAdaptiveSizePolicyFootprintGoal UseAdaptiveSizePolicyWithSystemGC UseAddressNop UseBimorphicInlining
      UseCodeCacheFlushing UseCompiler UseCompressedOops UseCondCardMark UseCountLeadingZerosInstruction
      UseCountedLoopSafepoints UseDivMod UseDynamicNumberOfGCThreads UseFPUForSpilling UseFastJNIAccessors UseFastStosb
      UseG1GC UseGCOverheadLimit UseInlineCaches UseInterpreter UseJumpTables UseLargePages
      UseLargePagesIndividualAllocation UseLoopCounter UseLoopPredicate UseMaximumCompactionOnSystemGC UseNUMA
      UseNUMAInterleaving UseNewLongLShift UseOnStackReplacement UseOnlyInlinedBimorphic UsePSAdaptiveSurvivorSizePolicy
      UseParallelGC UsePerfData UsePopCountInstruction UseSSE UseSSE42Intrinsics UseSerialGC UseSignalChaining
      UseStoreImmI16 UseSuperWord UseTLAB UseThreadPriorities UseTransparentHugePages UseTypeProfile
      UseUnalignedLoadStores UseXMMForArrayCopy UseXmmI2D UseXmmI2F UseXmmLoadAndClearUpper UseXmmRegToRegMoveAll
      VMThreadPriority VMThreadStackSize ValueMapInitialSize ValueMapMaxLoopSize ValueSearchLimit
      YoungGenerationSizeIncrement YoungGenerationSizeSupplement YoungGenerationSizeSupplementDecay YoungPLABSize
      ZeroTLAB)"},
    {{.deprecated = 22}, "UseOprofile"},
    {{.deprecated = 9}, "CreateMinidumpOnCrash PrintGC PrintGCDetails"},
    {{.ignored = 22}, "PerfDataSamplingInterval UseLinuxPosixThreadCPUClocks"},
    {{.ignored = 18}, "DumpSharedSpaces RequireSharedSpaces UseSharedSpaces"},
    {{.ignored = 23, .removed = 24}, "ScavengeBeforeFullGC"},
    {{.removed = 22}, R"(
      AdaptiveSizePolicyCollectionCostMargin BaseFootPrintEstimate DontYieldALot GCLockerEdenExpansionPercent
      HeapFirstMaximumCompactionCount NUMAPageScanRate OldSize ParallelOldDeadWoodLimiterMean
      ParallelOldDeadWoodLimiterStdDev PreserveAllAnnotations ProcessDistributionStride RegisterFinalizersAtInit
      TimeLinearScan UseCounterDecay UseHugeTLBFS UseSHM)"},
    {{.deprecated = 12, .removed = 22}, "TLABStats"},
    {{.deprecated = 9, .removed = 22}, R"(
      DefaultMaxRAMFraction InitialRAMFraction MaxGCMinorPauseMillis MaxRAMFraction MinRAMFraction)"},
    {{.ignored = 18, .removed = 22}, R"(
      G1ConcRSHotCardLimit G1ConcRSLogCacheSize G1ConcRefinementGreenZone G1ConcRefinementRedZone
      G1ConcRefinementServiceIntervalMillis G1ConcRefinementThresholdStep G1ConcRefinementYellowZone
      G1UseAdaptiveConcRefinement RefDiscoveryPolicy)"},
    {{.removed = 18}, R"(
      AliasLevel ExtendedDTraceProbes FilterSpuriousWakeups G1RSetRegionEntries G1RSetSparseRegionEntries
      MinInliningThreshold PrefetchFieldsAhead UseHeavyMonitors)"},
    {{.deprecated = 12, .removed = 18}, R"(
      AlwaysLockClassLoader BiasedLockingBulkRebiasThreshold BiasedLockingBulkRevokeThreshold BiasedLockingDecayTime
      BiasedLockingStartupDelay CriticalJNINatives UseBiasedLocking UseOptoBiasInlining)"},
    {{.ignored = 12, .removed = 18}, R"(
      AssertOnSuspendWaitFailure SuspendRetryCount SuspendRetryDelay TraceSuspendWaitFailures)"},
    {{.ignored = 8, .removed = 17}, "MaxPermSize PermSize"},
    {{.ignored = 14, .removed = 15}, R"(
      CMSAbortSemantics CMSAbortablePrecleanMinWorkPerIteration CMSAbortablePrecleanWaitMillis CMSBitMapYieldQuantum
      CMSBootstrapOccupancy CMSClassUnloadingEnabled CMSClassUnloadingMaxInterval CMSCleanOnEnter CMSConcMarkMultiple
      CMSConcurrentMTEnabled CMSCoordinatorYieldSleepCount CMSEdenChunksRecordAlways CMSExpAvgFactor CMSExtrapolateSweep
      CMSIncrementalSafetyFactor CMSIndexedFreeListReplenish CMSInitiatingOccupancyFraction CMSIsTooFullPercentage
      CMSLargeCoalSurplusPercent CMSLargeSplitSurplusPercent CMSLoopWarn CMSMaxAbortablePrecleanLoops
      CMSMaxAbortablePrecleanTime CMSOldPLABMax CMSOldPLABMin CMSOldPLABNumRefills CMSOldPLABReactivityFactor
      CMSOldPLABResizeQuicker CMSOldPLABToleranceFactor CMSPLABRecordAlways CMSParallelInitialMarkEnabled
      CMSParallelRemarkEnabled CMSParallelSurvivorRemarkEnabled CMSPrecleanDenominator CMSPrecleanIter
      CMSPrecleanNumerator CMSPrecleanRefLists1 CMSPrecleanRefLists2 CMSPrecleanSurvivors1 CMSPrecleanSurvivors2
      CMSPrecleanThreshold CMSPrecleaningEnabled CMSPrintChunksInDump CMSPrintObjectsInDump CMSRemarkVerifyVariant
      CMSReplenishIntermediate CMSRescanMultiple CMSSamplingGrain CMSScavengeBeforeRemark
      CMSScheduleRemarkEdenPenetration CMSScheduleRemarkEdenSizeThreshold CMSScheduleRemarkSamplingRatio
      CMSSmallCoalSurplusPercent CMSSmallSplitSurplusPercent CMSSplitIndexedFreeListBlocks CMSTriggerRatio
      CMSWaitDuration CMSWorkQueueDrainThreshold CMSYield CMSYieldSleepCount CMSYoungGenPerWorker CMS_FLSPadding
      CMS_FLSWeight CMS_SweepPadding CMS_SweepTimerThresholdMillis CMS_SweepWeight FLSAlwaysCoalesceLarge
      FLSCoalescePolicy FLSLargestBlockCoalesceProximity UseCMSBestFit UseCMSInitiatingOccupancyOnly)"},
    {{.deprecated = 9, .ignored = 14, .removed = 15}, "UseConcMarkSweepGC"},
    {{.removed = 12}, R"(
      AllowJNIEnvProxy BindGCTaskThreadsToCPUs BranchOnRegister BytecodeVerificationLocal BytecodeVerificationRemote
      CompactFields CompilationPolicyChoice Debugging DeoptimizeRandom ErrorReportServer FailOverToOldVerifier
      FieldsAllocationStyle ForceNUMA G1RSetScanBlockSize GCLockerInvokesConcurrent GCTaskTimeStampEntries
      InsertMemBarAfterArraycopy LIRFillDelaySlots MonitorBound NeedsDeoptSuspend OldPLABWeight
      ParGCDesiredObjsFromOverflowList ParGCTrimOverflow ParGCUseLocalOverflow PrintJNIResolving
      PrintSafepointStatisticsCount PrintVMQWaitTime ProfileIntervals ProfileIntervalsTicks ProfileVM
      ProfilerPrintByteCodeStatistics ProfilerRecordPC ResizeOldPLAB StressLdcRewrite TransmitErrorReport
      UseAdaptiveGCBoundary UseGCTaskAffinity UseLWPSynchronization UseOSErrorReporting UseParallelOldGC
      UseRDPCForConstantTableBase VerifyMergedCPBytecodes)"},
    {{.deprecated = 9, .removed = 12}, R"(
      AggressiveOpts AllowNonVirtualCalls CompilerThreadHintNoPreempt MonitorInUseLists PrintSafepointStatistics
      PrintSafepointStatisticsTimeout PrintSharedSpaces TraceBiasedLocking TraceClassLoading TraceClassLoadingPreorder
      TraceClassResolution TraceClassUnloading TraceLoaderConstraints TraceMonitorInflation TraceRedefineClasses
      TraceSafepointCleanupTime UnlinkSymbolsALot UseMembar VMThreadHintNoPreempt)"},
    {{.ignored = 9, .removed = 12}, R"(
      CheckEndorsedAndExtDirs DeferPollingPageLoopCount DeferThrSuspendLoopCount EnableTracing FastTLABRefill
      MustCallLoadClassInternal SafepointSpinBeforeYield SharedMiscCodeSize SharedMiscDataSize SharedReadOnlySize
      SharedReadWriteSize UseLockedTracing)"},
    {{.ignored = 9, .removed = 10}, "CMSFullGCsBeforeCompaction UseCMSCompactAtFullCollection"},
    {{.removed = 9}, R"(
      AdaptiveSizePausePolicy AdjustConcurrency AutoGCSelectPauseMillis BackEdgeThreshold CMSCompactWhenClearAllSoftRefs
      CMSDumpAtPromotionFailure CMSIncrementalDutyCycle CMSIncrementalDutyCycleMin CMSIncrementalMode
      CMSIncrementalOffset CMSIncrementalPacing CMSMarkStackSize CMSMarkStackSizeMax CMSParPromoteBlocksToClaim
      CMSPermGenSweepingEnabled CMSPrintEdenSurvivorChunks ClearFPUAtPark CodeCacheMinimumFreeSpace CollectGen0First
      ConvertSleepToYield ConvertYieldToSleep DefaultThreadPriority EmitSync
      ExplicitGCInvokesConcurrentAndUnloadsClasses FenceInstruction G1MarkStackSize GCLogFileSize
      JNIDetachReleasesMonitors LazyBootClassLoader NmethodSweepCheckInterval NmethodSweepFraction NumberOfGCLogFiles
      OverrideVMProperties ParCMSPromoteBlocksToClaim ParallelCMSThreads ParallelGCOldGenAllocBufferSize
      ParallelGCToSpaceAllocBufferSize ParallelGCVerbose ParallelMarkingThreads PreInflateSpin PrintAdaptiveSizePolicy
      PrintCMSInitiationStatistics PrintCMSStatistics PrintClassHistogramAfterFullGC PrintClassHistogramBeforeFullGC
      PrintFLSCensus PrintFLSStatistics PrintGCApplicationConcurrentTime PrintGCApplicationStoppedTime PrintGCDateStamps
      PrintGCTaskTimeStamps PrintGCTimeStamps PrintHeapAtGC PrintHeapAtGCExtended PrintJNIGCStalls PrintOldPLAB
      PrintOopAddress PrintPLAB PrintParallelOldGCPhaseTimes PrintPromotionFailure PrintReferenceGC PrintTLAB
      PrintTenuringDistribution ReadPrefetchInstr ReflectionWrapResolutionErrors SafepointPollOffset
      StarvationMonitorInterval SyncFlags SyncKnobs SyncVerbose ThreadSafetyMargin TraceDynamicGCThreads TraceGen0Time
      TraceGen1Time TraceParallelOldGCTasks Use486InstrsOnly UseAESIntrinsics UseAltSigs UseAutoGCSelectPolicy
      UseBoundThreads UseCMSCollectionPassing UseCompilerSafepoints UseFastAccessorMethods UseFastEmptyMethods
      UseGCLogFileRotation UseGCTimeLimit UseParNewGC UseVMInterruptibleIO WorkAroundNPTLTimedWaitHang hashCode)"},
    {{.ignored = 8, .removed = 9}, R"(
      AdaptivePermSizeWeight CMSInitiatingPermOccupancyFraction CMSPermGenPrecleaningEnabled CMSRevisitStackSize
      CMSTriggerPermRatio MaxPermHeapExpansion MinPermHeapExpansion PermGenPadding PermMarkSweepDeadRatio
      PrintRevisitStats UseOldInlining UseSplitVerifier UseStringCache UseVectoredExceptions)"},
    {{.ignored = 7, .removed = 9}, "CompilationRepeat"},
    {{.removed = 8}, R"(
      Atomics CodeCacheFlushingMinimumFreeSpace MinCodeCacheFlushingInterval SharedDummyBlockSize UsePPCLWSYNC)"},
    {{.ignored = 7, .removed = 8}, R"(
      AllowTransitionalJSR292 AlwaysInflate AnonymousClasses CMSOldPLABReactivityCeiling DesiredMethodLimit
      EventLogLength ForceSharedSpaces GCOverheadReporting GCOverheadReportingPeriodMS HPILibPath HandlePromotionFailure
      MaxLiveObjectEvacuationRatio PostSpinYield PreBlockSpin PreSpinYield PreserveMarkStackSize ReadSpinIterations
      StressTieredRuntime Tier1FreqInlineSize Tier1Inline Tier1LoopOptsCount Tier1MaxInlineSize UseCompressedStrings
      UseParallelDensePrefixUpdate UseParallelOldGCCompacting UseParallelOldGCDensePrefix UseSpinning)"},
    {{.lock = FlagLock::diagnostic}, R"(
      DebugInlinedCalls DebugNonSafepoints DeferInitialCardMark DisableIntrinsic DisplayVMOutput DominatorSearchLimit
      ForceUnreachable G1SummarizeRSetStatsPeriod G1VerifyHeapRegionCodeRoots GuaranteedSafepointInterval LogCompilation
      LogEvents LogEventsBufferEntries LogFile LogVMOutput OptimizeExpensiveOps PauseAtExit PauseAtStartup
      PauseAtStartupFile PrintAdapterHandlers PrintAssembly PrintAssemblyOptions PrintCompilation2 PrintInlining
      PrintInterpreter PrintIntrinsics PrintMethodHandleStubs PrintNMTStatistics PrintNMethods PrintNativeNMethods
      PrintSignatureHandlers PrintStubCode ProfileDynamicTypes ScavengeRootsInCode SerializeVMOutput ShowHiddenFrames
      TraceTypeProfile UnlockDiagnosticVMOptions UseIncDec UseNewCode UseNewCode2 UseNewCode3 VerifyAdapterCalls
      VerifyAfterGC VerifyBeforeExit VerifyBeforeGC VerifyBeforeIteration VerifyDuringGC VerifyDuringStartup
      VerifyGCStartAt VerifyMethodHandles WhiteBoxAPI)"},
    {{.removed = 22, .lock = FlagLock::diagnostic}, "VerifyGCLevel VerifyObjectStartArray VerifyRememberedSets"},
    {{.removed = 18, .lock = FlagLock::diagnostic}, "G1VerifyRSetsDuringFullGC GCParallelVerificationEnabled"},
    {{.deprecated = 12, .removed = 18, .lock = FlagLock::diagnostic}, R"(
      PrintBiasedLockingStatistics PrintPreciseBiasedLockingStatistics)"},
    {{.removed = 12, .lock = FlagLock::diagnostic}, R"(
      BindCMSThreadToCPU BlockOffsetArrayUseUnallocatedBlock CPUForCMSThread FLSVerifyAllHeapReferences
      FLSVerifyIndexTable FLSVerifyLists ForceDynamicNumberOfGCThreads ParGCCardsPerStrideChunk ParGCStridesPerThread
      TraceNMethodInstalls)"},
    {{.deprecated = 9, .removed = 12, .lock = FlagLock::diagnostic}, "TraceJVMTIObjectTagging"},
    {{.ignored = 9, .removed = 12, .lock = FlagLock::diagnostic}, "UnsyncloadClass"},
    {{.removed = 9, .lock = FlagLock::diagnostic}, R"(
      EnableInvokeDynamic G1PrintHeapRegions G1PrintRegionLivenessInfo G1SummarizeConcMark G1SummarizeRSetStats
      G1TraceConcRefinement LoopLimitCheck MallocVerifyInterval MallocVerifyStart ParallelGCRetainPLAB
      PrintCompressedOopsMode PrintDTraceDOF RangeLimitCheck TraceGCTaskThread UnrollLimitCheck VerboseVerification
      VerifySilently)"},
    {{.ignored = 8, .removed = 9, .lock = FlagLock::diagnostic}, "AutoShutdownNMT"},
    {{.removed = 8, .lock = FlagLock::diagnostic}, R"(
      EliminateAutoBox JavaObjectsInPerm SharedOptimizeColdStart SharedSkipVerify)"},
    {{.lock = FlagLock::experimental}, R"(
      G1ExpandByPercentOfAvailable G1MaxNewSizePercent G1MixedGCLiveThresholdPercent G1NewSizePercent
      G1OldCSetRegionThresholdPercent ObjectCountCutOffPercent TrustFinalNonStaticFields UnlockExperimentalVMOptions
      UseCriticalCompilerThreadPriority UseCriticalJavaThreadPriority WorkStealingHardSpins WorkStealingSleepMillis
      WorkStealingSpinToYieldRatio WorkStealingYieldsBeforeSleep)"},
    {{.removed = 22, .lock = FlagLock::experimental}, "ArrayAllocatorMallocLimit"},
    {{.removed = 12, .lock = FlagLock::experimental}, "UseCriticalCMSThreadPriority"},
    {{.ignored = 9, .removed = 12, .lock = FlagLock::experimental}, R"(
      NativeMonitorFlags NativeMonitorSpinLimit NativeMonitorTimeout)"},
    {{.removed = 9, .lock = FlagLock::experimental}, R"(
      G1LogLevel G1TraceStringSymbolTableScrubbing G1UseConcMarkReferenceProcessing PredictedLoadedClassCount
      UseCGroupMemoryLimitForHeap UseMemSetInBOT)"},
    {{.removed = 8, .lock = FlagLock::experimental}, "G1UseParallelRSetScanning G1UseParallelRSetUpdating"},
    {{.since = 7, .removed = 9}, "PrintGCCause"},
    {{.since = 8}, R"(
      ActiveProcessorCount ClassUnloadingWithConcurrentMark CompressedClassSpaceSize ContendedPaddingWidth
      CrashOnOutOfMemoryError DumpLoadedClassList DumpReplayDataOnError EliminateAutoBox EnableContended
      ErrorFileToStderr ErrorFileToStdout ExitOnOutOfMemoryError ExtraSharedClassListFile FlightRecorderOptions
      IgnoreEmptyClassPaths IncreaseFirstTierCompileThresholdAt InitialRAMPercentage InlineDataFile
      InlineSynchronizedMethods MaxJNILocalCapacity MaxMetaspaceExpansion MaxMetaspaceFreeRatio MaxMetaspaceSize
      MaxRAMPercentage MetaspaceSize MinMetaspaceExpansion MinMetaspaceFreeRatio MinRAMPercentage NmethodSweepActivity
      PreserveFramePointer PrintCodeCache PrintCodeCacheOnCompilation PrintSharedArchiveAndExit ReplayDataFile
      RestrictContended RestrictReservedStack SharedBaseAddress SharedClassListFile StackReservedPages
      StartFlightRecording StringDeduplicationAgeThreshold TrapBasedNullChecks TrapBasedRangeChecks TypeProfileArgsLimit
      TypeProfileLevel TypeProfileParmsLimit UseBMI1Instructions UseBMI2Instructions UseCLMUL UseContainerSupport
      UseCountTrailingZerosInstruction UseLoopInvariantCodeMotion UseSHA UseStringDeduplication UseTypeSpeculation
      VerifySharedSpaces)"},
    {{.since = 8, .deprecated = 22}, "UseCompressedClassPointers"},
    {{.since = 8, .deprecated = 12}, "FlightRecorder"},
    {{.since = 8, .removed = 22}, "RTMRetryCount UseRTMDeopt UseRTMLocking"},
    {{.since = 8, .removed = 18}, "PreferContainerQuotaForCPUCount PrintSharedDictionary"},
    {{.since = 8, .ignored = 14, .removed = 15}, "CMSTriggerInterval"},
    {{.since = 8, .removed = 12}, R"(
      InitialBootClassLoaderMetaspaceSize UseLargePagesInMetaspace UseLegacyJNINameEscaping)"},
    {{.since = 8, .deprecated = 9, .removed = 12}, "AssumeMP TraceClassPaths TraceExceptions"},
    {{.since = 8, .removed = 9}, R"(
      AzCRSArguments AzCRSMode LogJFR PrintGCID PrintStringDeduplicationStatistics SpecialEncodeISOArray
      TraceBiasedLockingDateStamp TraceMetadataHumongousAllocation UnlockCommercialFeatures UseAESCTRIntrinsics
      UseCRC32Intrinsics UseGHASHIntrinsics UseMathExactIntrinsics UseMontgomeryMultiplyIntrinsic
      UseMontgomerySquareIntrinsic UseMulAddIntrinsic UseMultiplyToLenIntrinsic UseSHA1Intrinsics UseSHA256Intrinsics
      UseSHA512Intrinsics UseSquareToLenIntrinsic UseSystemFloatModulo)"},
    {{.since = 8, .ignored = 8, .removed = 9}, "SegmentedHeapDumpThreshold UseISM UseMPSS UsePermISM"},
    {{.since = 8, .lock = FlagLock::diagnostic}, R"(
      AbortVMOnCompilationFailure AbortVMOnSafepointTimeout FoldStableValues StressGCM StressLCM
      StringDeduplicationResizeALot UseInlineDepthForSpeculativeTypes VerifyStringTableAtExit VerifySubSet)"},
    {{.since = 8, .removed = 22, .lock = FlagLock::diagnostic}, R"(
      GCLockerRetryAllocationCount PrintMethodFlushingStatistics PrintPreciseRTMLockingStatistics)"},
    {{.since = 8, .removed = 18, .lock = FlagLock::diagnostic}, "MallocMaxTestWords"},
    {{.since = 8, .removed = 12, .lock = FlagLock::diagnostic}, R"(
      StringDeduplicationRehashALot UseImplicitStableValues)"},
    {{.since = 8, .deprecated = 9, .removed = 12, .lock = FlagLock::diagnostic}, R"(
      IgnoreUnverifiableClassesDuringDump)"},
    {{.since = 8, .removed = 9, .lock = FlagLock::diagnostic}, R"(
      AzCRSFailJVMOnError AzCRSNativeMemoryAreaSize C1PatchInvokeDynamic PrintActiveCpus PrintContainerInfo
      SharedArchiveFile)"},
    {{.since = 8, .lock = FlagLock::experimental}, R"(
      DisablePrimordialThreadGuardPages PerMethodSpecTrapLimit SpecTrapLimitExtraEntries SymbolTableSize
      UseFastUnorderedTimeStamps)"},
    {{.since = 8, .removed = 22, .lock = FlagLock::experimental}, R"(
      RTMAbortRatio RTMAbortThreshold RTMLockingCalculationDelay RTMLockingThreshold RTMSpinLoopCount
      RTMTotalCountIncrRate UseRTMForStackLocks UseRTMXendForLockBusy)"},
    {{.since = 8, .removed = 18, .lock = FlagLock::experimental}, R"(
      G1EagerReclaimHumongousObjects G1EagerReclaimHumongousObjectsWithStaleRefs)"},
    {{.since = 8, .removed = 12, .lock = FlagLock::experimental}, "AggressiveUnboxing SurvivorAlignmentInBytes"},
    {{.since = 8, .removed = 9, .lock = FlagLock::experimental}, "G1TraceEagerReclaimHumongousObjects"},
    {{.since = 9}, "ShrinkHeapInSteps"},
    {{.since = 11}, R"(
      AllocateHeapAt AllowVectorizeOnDemand ArrayCopyLoadStoreMaxElem CompactStrings CompileThresholdScaling
      CreateCoredumpOnCrash EnableDynamicAgentLoading ErrorLogTimeout ExecutingUnitTests ExtensiveErrorReports
      G1UseAdaptiveIHOP HeapSearchSteps LoopPercentProfileLimit LoopStripMiningIter LoopStripMiningIterShortLoop
      NonNMethodCodeHeapSize NonProfiledCodeHeapSize OptoRegScheduling PreTouchParallelChunkSize PrintExtendedThreadInfo
      PrintFlagsRanges ProfiledCodeHeapSize SegmentedCodeCache SharedArchiveConfigFile SharedArchiveFile
      SharedSymbolTableBucketSize StartAggressiveSweepingAt SuperWordLoopUnrollAnalysis SuperWordReductions
      UseBASE64Intrinsics UseCMoveUnconditionally UseDynamicNumberOfCompilerThreads UseFMA UseProfiledLoopPredicate
      UseSubwordForMaxVector UseVectorCmov UseXMMForObjInit ZAllocationSpikeTolerance ZCollectionInterval
      ZFragmentationLimit)"},
    {{.since = 11, .removed = 22}, "DoReserveCopyInSuperWord"},
    {{.since = 11, .removed = 18}, "UseCodeAging UseContainerCpuShares"},
    {{.since = 11, .removed = 12}, R"(
      CalculateClassFingerprint ThreadLocalHandshakes Tier3AOTBackEdgeThreshold Tier3AOTCompileThreshold
      Tier3AOTInvocationThreshold Tier3AOTMinInvocationThreshold ZMarkStacksMax ZPath ZStallOnOutOfMemory
      ZStatisticsInterval)"},
    {{.since = 11, .deprecated = 11, .removed = 12}, "PrintCompressedOopsMode"},
    {{.since = 11, .ignored = 11, .removed = 12}, R"(
      InlineNotify PrintMalloc PrintMallocFree ShowSafepointMsgs TraceScavenge UseAppCDS UseUTCFileTimestamp)"},
    {{.since = 11, .lock = FlagLock::diagnostic}, R"(
      AVX3Threshold AbortVMOnException AbortVMOnExceptionMessage AbortVMOnVMOperationTimeout
      AbortVMOnVMOperationTimeoutDelay CIPrintCompileQueue CheckIntrinsics CodeCacheMinBlockLength
      CompilerDirectivesFile CompilerDirectivesIgnoreCompileCommands CompilerDirectivesLimit CompilerDirectivesPrint
      DumpPrivateMappingsInCore DumpSharedMappingsInCore EnableThreadSMRStatistics HandshakeTimeout
      IdealizeClearArrayNode ImplicitNullChecks InitArrayShortSize InjectGCWorkerCreationFailure InlineArrayCopy
      InlineClassNatives InlineMathNatives InlineNatives InlineObjectCopy InlineObjectHash
      InlineReflectionGetCallerClass InlineThreadNatives InlineUnsafeOps MinPassesBeforeFlush
      PrintMetaspaceStatisticsAtExit PrintMethodData PrintOptoAssembly ReduceNumberOfCompilerThreads SafepointALot
      ShowRegistersOnAssert SpecialArraysEquals SpecialEncodeISOArray SpecialStringCompareTo SpecialStringEquals
      SpecialStringIndexOf TraceCompilerThreads TraceSpilling UseAESCTRIntrinsics UseAESIntrinsics UseAdler32Intrinsics
      UseBootstrapCallInfo UseCRC32CIntrinsics UseCRC32Intrinsics UseCharacterCompareIntrinsics UseCopySignIntrinsic
      UseCpuAllocPath UseGHASHIntrinsics UseLibmIntrinsic UseMathExactIntrinsics UseMontgomeryMultiplyIntrinsic
      UseMontgomerySquareIntrinsic UseMulAddIntrinsic UseMultiplyToLenIntrinsic UseSHA1Intrinsics UseSHA256Intrinsics
      UseSHA512Intrinsics UseSignumIntrinsic UseSquareToLenIntrinsic UseSwitchProfiling UseUnalignedAccesses
      UseVectorizedMismatchIntrinsic VerifyGCType ZVerifyForwarding ZVerifyMarking)"},
    {{.since = 11, .removed = 18, .lock = FlagLock::diagnostic}, R"(
      DynamicallyResizeSystemDictionaries HotMethodDetectionLimit InlineFrequencyCount InlineNIOCheckIndex
      LogTouchedMethods PrintTouchedMethodsAtExit StressCodeAging)"},
    {{.since = 11, .removed = 12, .lock = FlagLock::diagnostic}, R"(
      EnableThreadSMRExtraValidityChecks ProfilerNumberOfCompiledMethods ProfilerNumberOfInterpretedMethods
      ProfilerNumberOfRuntimeStubNodes ProfilerNumberOfStubMethods UseAOTStrictLoading
      UseSemaphoreGCThreadsSynchronization ZConcurrentJNIWeakGlobalHandles ZConcurrentStringTable
      ZConcurrentVMWeakHandles ZOptimizeLoadBarriers ZProactive ZStatisticsForceTrace ZSymbolTableUnloading
      ZUnmapBadViews ZWeakRoots)"},
    {{.since = 11, .lock = FlagLock::experimental}, R"(
      AlwaysAtomicAccesses AlwaysSafeConstructors BootstrapJVMCI EagerJVMCI EnableJVMCI EpsilonElasticTLAB
      EpsilonElasticTLABDecay EpsilonMaxTLABSize EpsilonMinHeapExpand EpsilonPrintHeapSteps EpsilonTLABDecayTime
      EpsilonTLABElasticity EpsilonUpdateCountersStep G1AdaptiveIHOPNumInitialSamples G1LastPLABAverageOccupancy
      G1RebuildRemSetChunkSize G1UseReferencePrecleaning JVMCICounterSize JVMCICountersExcludeCompiler JVMCIHostThreads
      JVMCINMethodSizeLimit JVMCIPrintProperties JVMCIThreads JVMCITraceLevel PrintBootstrap ReferencesPerThread
      UseEpsilonGC UseJVMCICompiler hashCode)"},
    {{.since = 11, .removed = 22, .lock = FlagLock::experimental}, "InlineCacheBufferSize PostLoopMultiversioning"},
    {{.since = 11, .removed = 12, .lock = FlagLock::experimental}, R"(
      AOTLibrary EmitSync G1PretouchAuxiliaryMemory MethodProfileWidth MonitorUsedDeflationThreshold PrintAOT SyncFlags
      SyncKnobs SyncVerbose UseAOT UseZGC)"},
    {{.since = 17}, R"(
      AdjustStackSizeForTLS ArchiveClassesAtExit AsyncLogBufferSize C1InlineStackLimit C1MaxInlineLevel C1MaxInlineSize
      C1MaxRecursiveInlineLevel C1MaxTrivialSize CompilationMode G1PeriodicGCInterval G1PeriodicGCInvokesConcurrent
      G1PeriodicGCSystemLoadThreshold HeapDumpGzipLevel MinHeapSize RecordDynamicDumpInfo ShenandoahGCHeuristics
      ShenandoahGCMode ShowCodeDetailsInExceptionMessages SoftMaxHeapSize SweeperThreshold TrimNativeHeapInterval
      UseShenandoahGC UseZGC ZProactive ZUncommit ZUncommitDelay)"},
    {{.since = 17, .deprecated = 17}, "AllowRedefinitionToAddDeleteMethods"},
    {{.since = 17, .ignored = 22}, "ZMarkStackSpaceLimit"},
    {{.since = 17, .ignored = 18}, "DynamicDumpSharedSpaces MetaspaceReclaimPolicy"},
    {{.since = 17, .removed = 22}, "UseEmptySlotsInSupers UseNotificationThread"},
    {{.since = 17, .lock = FlagLock::diagnostic}, R"(
      AggressiveUnboxing AllowArchivingWithJavaAgent ArchiveRelocationMode ArrayOperationPartialInlineSize
      AsyncDeflationInterval AvgMonitorsPerThreadEstimate BytecodeVerificationLocal BytecodeVerificationRemote
      ControlIntrinsic DeoptimizeNMethodBarriersALot DiagnoseSyncOnValueBasedClasses DumpPerfMapAtExit
      EliminateAllocationFieldsLimit ErrorLogPrintCodeLimit GuaranteedAsyncDeflationInterval HandshakeALot
      IncrementalInlineForceCleanup IncrementalInlineMH IncrementalInlineVirtual IntelJccErratumMitigation
      MonitorDeflationMax MonitorUnlinkBatch MonitorUsedDeflationThreshold NoAsyncDeflationProgressMax
      PrintCodeHeapAnalytics RepeatCompilation ShenandoahAllocFailureALot ShenandoahCASBarrier ShenandoahCloneBarrier
      ShenandoahDegeneratedGC ShenandoahHumongousMoves ShenandoahLoadRefBarrier ShenandoahOOMDuringEvacALot
      ShenandoahSATBBarrier ShenandoahStackWatermarkBarrier ShenandoahVerify ShenandoahVerifyLevel StressCCP StressIGVN
      StressLdcRewrite StressSeed StringDeduplicationHashSeed THPStackMitigation Tier0Delay TieredOldPercentage
      UseKNLSetting UseMD5Intrinsics UseSHA3Intrinsics UseVectorMacroLogic VerifyArchivedFields VerifyReceiverTypes
      ZStatisticsInterval ZStressRelocateInPlace ZVerifyObjects ZVerifyRoots)"},
    {{.since = 17, .removed = 22, .lock = FlagLock::diagnostic}, R"(
      ExpandSubTypeCheckAtParseTime ShenandoahIUBarrier UseVtableBasedCHA ZVerifyViews)"},
    {{.since = 17, .ignored = 18, .removed = 22, .lock = FlagLock::diagnostic}, "G1UsePreventiveGC"},
    {{.since = 17, .removed = 18, .lock = FlagLock::diagnostic}, R"(
      MetaspaceGuardAllocations MetaspaceHandleDeallocations ShenandoahElasticTLAB ShenandoahLoopOptsAfterExpansion
      ShenandoahNMethodBarrier ShenandoahSelfFixing)"},
    {{.since = 17, .lock = FlagLock::experimental}, R"(
      CodeCacheSegmentSize EnableJVMCIProduct EnableVectorAggressiveReboxing EnableVectorReboxing EnableVectorSupport
      G1EagerReclaimRemSetThreshold JVMCIEventLogLevel JVMCILibDumpJNIConfig JVMCILibPath ShenandoahAdaptiveDecayFactor
      ShenandoahAdaptiveInitialConfidence ShenandoahAdaptiveInitialSpikeThreshold ShenandoahAdaptiveSampleFrequencyHz
      ShenandoahAdaptiveSampleSizeSeconds ShenandoahAllocSpikeFactor ShenandoahAllocationThreshold
      ShenandoahAlwaysClearSoftRefs ShenandoahControlIntervalAdjustPeriod ShenandoahControlIntervalMax
      ShenandoahControlIntervalMin ShenandoahCriticalFreeThreshold ShenandoahEvacReserve ShenandoahEvacReserveOverflow
      ShenandoahEvacWaste ShenandoahFullGCThreshold ShenandoahGarbageThreshold ShenandoahGuaranteedGCInterval
      ShenandoahImmediateThreshold ShenandoahImplicitGCInvokesConcurrent ShenandoahInitFreeThreshold
      ShenandoahLearningSteps ShenandoahMarkLoopStride ShenandoahMarkScanPrefetch ShenandoahMaxRegionSize
      ShenandoahMaxSATBBufferFlushes ShenandoahMinFreeThreshold ShenandoahMinRegionSize ShenandoahPacingCycleSlack
      ShenandoahPacingIdleSlack ShenandoahPacingMaxDelay ShenandoahPacingSurcharge ShenandoahParallelRegionStride
      ShenandoahRegionSampling ShenandoahRegionSamplingRate ShenandoahRegionSize ShenandoahSATBBufferSize
      ShenandoahTargetNumRegions ShenandoahUncommit ShenandoahUncommitDelay StringDeduplicationCleanupDeadMinimum
      StringDeduplicationCleanupDeadPercent StringDeduplicationGrowTableLoad StringDeduplicationInitialTableSize
      StringDeduplicationShrinkTableLoad StringDeduplicationTargetTableLoad TimerSlack UseJVMCINativeLibrary
      UseVectorStubs)"},
    {{.since = 17, .deprecated = 22, .lock = FlagLock::experimental}, "ShenandoahPacing"},
    {{.since = 17, .removed = 22, .lock = FlagLock::experimental}, "ShenandoahHumongousThreshold"},
    {{.since = 17, .removed = 18, .lock = FlagLock::experimental}, R"(
      ShenandoahSuspendibleWorkers ShenandoahUnloadClassesFrequency)"},
    {{.since = 21}, R"(
      AutoCreateSharedArchive GCCardSizeInBytes UseSystemMemoryBarrier ZCollectionIntervalMajor ZCollectionIntervalMinor
      ZCollectionIntervalOnly ZYoungCompactionLimit)"},
    {{.since = 21, .ignored = 22}, "ZGenerational"},
    {{.since = 21, .ignored = 21, .removed = 22}, "EnableWaitForParallelLoad"},
    {{.since = 21, .lock = FlagLock::diagnostic}, R"(
      AlwaysPreTouchStacks CIPrintCompilerName DelayCompilerStubsGeneration DuplicateBackedge
      ErrorLogSecondaryErrorDetails G1NumCardsCostSampleThreshold G1RestoreRetainedRegionChunksPerWorker
      G1UseConcRefinement InlineFrequencyRatio InlineSecondarySupersTest MallocLimit MinInlineFrequencyRatio
      OptimizeUnstableIf ReplayCompiles ReplayIgnoreInitErrors ReplaySuppressInitializers ShowCarrierFrames
      StressIncrementalInlining StressSecondarySupers TraceDeoptimization UseChaCha20Intrinsics UseMadvPopulateWrite
      UsePoly1305Intrinsics UseSecondarySupersCache UseSecondarySupersTable UseThreadsLockThrottleLock
      UseVectorizedHashCodeIntrinsic VerifySecondarySupers ZBufferStoreBarriers ZIndexDistributorStrategy ZOldGCThreads
      ZTenuringThreshold ZVerifyRemembered ZYoungGCThreads)"},
    {{.since = 21, .removed = 22, .lock = FlagLock::diagnostic}, "ZAsyncUnmappingLimit"},
    {{.since = 21, .lock = FlagLock::experimental}, R"(
      CodeEntryAlignment DoJVMTIVirtualThreadTransitions G1RemSetArrayOfCardsEntries
      G1RemSetCoarsenHowlBitmapToHowlFullPercent G1RemSetCoarsenHowlToFullPercent G1RemSetFreeMemoryKeepExcessRatio
      G1RemSetFreeMemoryRescheduleDelayMillis G1RemSetFreeMemoryStepDurationMillis G1RemSetHowlMaxNumBuckets
      G1RemSetHowlNumBuckets JVMCICompilerIdleDelay JVMCINativeLibraryErrorFile JVMCINativeLibraryThreadFraction
      JVMCIThreadsPerNativeLibraryRuntime ReplayReduce UseGraalJIT VMContinuations)"},
    {{.since = 21, .removed = 22, .lock = FlagLock::experimental}, "LockingMode"},
    {{.since = 25}, R"(
      AOTCache AOTCacheOutput AOTClassLinking AOTConfiguration AOTMode FullGCHeapDumpLimit LogClassLoadingCauseFor
      ProfileExceptionHandlers TypeProfileSubTypeCheckCommonThreshold UseCompactObjectHeaders
      UserThreadWaitAttemptsAtExit)"},
    {{.since = 25, .deprecated = 25}, "LockingMode"},
    {{.since = 25, .lock = FlagLock::diagnostic}, R"(
      AOTAdapterCaching AOTCacheParallelRelocation AOTCodeMaxSize AOTInvokeDynamicLinking AOTPrintTrainingInfo
      AOTRecordTraining AOTReplayTraining AOTStubCaching AOTVerifyTrainingData AbortVMOnAOTCodeFailure
      AbortVMOnSafepointTimeoutDelay AutoVectorizationOverrideProfitability CaptureBailoutInformation
      DeoptimizeOnAllocationException EnableX86ECoreOpts G1NumCodeRootsCostSampleThreshold G1NumCollectionsKeepPinned
      LightweightFastLockingSpins LoopMultiversioning MergeStores PrintCompilerMemoryStatisticsAtExit
      PrintMemoryMapAtExit PrintVMInfoAtExit ReduceAllocationMerges ServiceThreadCleanupInterval
      ShenandoahAllowOldMarkingPreemption ShenandoahCardBarrier ShenandoahCoalesceChance SkipTier2IfPossible
      StressMacroExpansion StressUnstableIfTraps SuperWordAutomaticAlignment
      SuperWordStoreToLoadForwardingFailureDetection Tier0ProfileDelayFactor Tier2ProfileDelayFactor
      UseDilithiumIntrinsics UseIntPolyIntrinsics UseKyberIntrinsics UseObjectMonitorTable UseStoreStoreForCtor
      VerifyConstraintCasts X86ICacheSync ZStressFastMediumPageAllocation ZUseMediumPageSizeRange)"},
    {{.since = 25, .lock = FlagLock::experimental}, R"(
      AOTCompileEagerly AlwaysRecordEvolDependencies G1OldCSetGroupSize G1RetainRegionLiveThresholdPercent
      LibJVMCICompilerThreadHidden ShenandoahAgingCyclePeriod ShenandoahDoNotIgnoreGrowthAfterYoungCycles
      ShenandoahExpediteMixedThreshold ShenandoahExpeditePromotionsThreshold ShenandoahGenerationalAdaptiveTenuring
      ShenandoahGenerationalCensusAtEvac ShenandoahGenerationalCensusIgnoreOlderCohorts
      ShenandoahGenerationalHumongousReserve ShenandoahGenerationalMaxTenuringAge ShenandoahGenerationalMinTenuringAge
      ShenandoahGenerationalTenuringCohortPopulationThreshold ShenandoahGenerationalTenuringMortalityRateThreshold
      ShenandoahGuaranteedOldGCInterval ShenandoahGuaranteedYoungGCInterval ShenandoahIgnoreGarbageThreshold
      ShenandoahIgnoreOldGrowthBelowPercentage ShenandoahMaxYoungPercentage ShenandoahMinOldGenGrowthPercent
      ShenandoahMinYoungPercentage ShenandoahMinimumOldTimeMs ShenandoahNoProgressThreshold
      ShenandoahOldCompactionReserve ShenandoahOldEvacRatioPercent ShenandoahOldEvacWaste ShenandoahOldGarbageThreshold
      ShenandoahPromoEvacWaste UseAPX)"},
});
// clang-format on

}  // namespace gcsim
