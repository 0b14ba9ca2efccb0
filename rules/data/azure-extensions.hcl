# Extension handlers by "publisher/type" in lower case, in the notation of json-shapes.hcl.
# `settings` and `protected` name the shapes of the two sides. A handler's own `required`,
# `exclusive` and `needs` see both sides; `one_side` keys may not be on both, and `disjoint` names
# an object whose members may not be.

# Source: Azure docs, custom-script-linux; the handler's schema in Azure/custom-script-extension-linux
handler "microsoft.azure.extensions/customscript" {
  os        = "linux"
  settings  = "linux_script"
  protected = "linux_script_protected"
  required  = ["commandToExecute" || "script"]
  exclusive = ["commandToExecute" || "script", "managedIdentity" || "storageAccountKey"]
  needs     = { storageAccountName = ["storageAccountKey"], storageAccountKey = ["storageAccountName"] }
  one_side  = ["commandToExecute", "script", "fileUris"]
}

shape "linux_script" {
  members = { commandToExecute = string, script = base64, fileUris = [string], skipDos2Unix = bool, timestamp = number }
  closed  = true
}

shape "linux_script_protected" {
  members = { commandToExecute = string, script = base64, fileUris = [string], storageAccountName = string, storageAccountKey = string, managedIdentity = identity }
  closed  = true
}

shape "identity" {
  members   = { clientId = string, objectId = string }
  exclusive = ["clientId" || "objectId"]
}

# Source: Azure docs, custom-script-windows
handler "microsoft.compute/customscriptextension" {
  os        = "windows"
  settings  = "windows_script"
  protected = "windows_script_protected"
  required  = ["commandToExecute"]
  exclusive = ["managedIdentity" || "storageAccountKey"]
  one_side  = ["commandToExecute", "fileUris"]
}

shape "windows_script" {
  members = { commandToExecute = string, fileUris = [string], timestamp = number || digits }
  lenient = ["timestamp"]
}

shape "windows_script_protected" {
  members = { commandToExecute = string, fileUris = [string], storageAccountName = string, storageAccountKey = string, managedIdentity = identity }
}

# Source: Microsoft Entra docs, join-windows-vm-template, which has an example and no schema
handler "microsoft.compute/jsonaddomainextension" {
  os          = "windows"
  settings    = "join"
  protected   = "join_protected"
  required    = ["Name"]
  needs       = { User = ["Password"], Password = ["User"] }
  ou_path     = "OUPath"
  unconfirmed = true
}

shape "join" {
  members     = { Name = string, OUPath = string, User = string, Restart = scalar, Options = scalar }
  unconfirmed = true
}

shape "join_protected" {
  members     = { Password = string }
  unconfirmed = true
}

# Source: Azure docs, dsc-windows and dsc-template
handler "microsoft.powershell/dsc" {
  os          = "windows"
  settings    = "dsc"
  protected   = "dsc_protected"
  needs       = { configurationUrlSasToken = ["configuration" || "ModulesUrl"], configurationDataUrlSasToken = ["configurationData"] }
  disjoint    = "configurationArguments"
  ignore_case = true
}

shape "dsc" {
  members     = { wmfVersion = scalar, configuration = dsc_configuration, configurationArguments = any, configurationData = map(any), privacy = map(any), advancedOptions = map(any), ModulesUrl = string, ConfigurationFunction = string, Properties = any, SasToken = any }
  ignore_case = true
}

shape "dsc_configuration" {
  members     = { url = string, script = string, function = string, module = any }
  needs       = { url = ["script", "function"], script = ["url"], function = ["url" || "module"] }
  ignore_case = true
}

shape "dsc_protected" {
  members     = { configurationArguments = any, configurationUrlSasToken = string, configurationDataUrlSasToken = string, Properties = any }
  ignore_case = true
}

# Source: public configurations only
handler "microsoft.cplat.core/runcommandwindows" {
  os        = "windows"
  settings  = "run_windows"
  protected = "run_windows"
}

shape "run_windows" {
  members     = { script = [string], parameters = [map(any)] }
  ignore_case = true
  unconfirmed = true
}

# Source: Azure/run-command-extension-linux, handlersettings.go
handler "microsoft.cplat.core/runcommandlinux" {
  os        = "linux"
  settings  = "run_linux"
  protected = "run_linux"
  required  = ["commandToExecute" || "script"]
  exclusive = ["commandToExecute" || "script"]
  needs     = { storageAccountName = ["storageAccountKey"], storageAccountKey = ["storageAccountName"] }
  one_side  = ["commandToExecute", "script"]
}

shape "run_linux" {
  members = { commandToExecute = string, script = string, fileUris = [string], skipDos2Unix = bool }
}

# Source: Azure docs, the extensions' own pages. A type with Linux or Windows in its name needs no entry.
handler "microsoft.compute/bginfo" "microsoft.compute/vmaccessagent" "microsoft.azure.security/iaasantimalware" "microsoft.azure.security/azurediskencryption" "microsoft.enterprisecloud.monitoring/microsoftmonitoringagent" "microsoft.azure.diagnostics/iaasdiagnostics" {
  os = "windows"
}
