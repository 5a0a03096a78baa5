import BrainMemory
import Foundation
