#include "formats/models/gltf/bridge.h"

#include <memory>
#include <tiny_gltf.h>

namespace
{

namespace tg = tinygltf;

const tg::Value *unwrap(const sp_gltf_json *json)
{
    return reinterpret_cast<const tg::Value *>(json);
}

const sp_gltf_json *wrap(const tg::Value &value)
{
    return reinterpret_cast<const sp_gltf_json *>(&value);
}

template <typename List, typename Item> List borrow(const std::vector<Item> &items)
{
    return {items.data(), items.size()};
}

/// Owns all that an sp_gltf points to.
class Storage
{
public:
    void parse(sp_gltf_bytes file, bool is_binary, sp_gltf_fetch_fn *fetch, void *context, sp_gltf &out);

private:
    tg::Model model;
    std::string failure;
    std::vector<std::shared_ptr<void>> kept;

    template <typename List, typename Items> void fill(List &list, const Items &items)
    {
        auto views = std::make_shared<std::vector<decltype(view(*items.begin()))>>();
        for (const auto &item : items) {
            views->push_back(view(item));
        }
        kept.push_back(views);
        list = {views->data(), views->size()};
    }

    const sp_gltf_json *json(const tg::ExtensionMap &extensions)
    {
        auto value = std::make_shared<tg::Value>(extensions);
        kept.push_back(value);
        return wrap(*value);
    }

    template <typename Info> sp_gltf_map map(const Info &info)
    {
        return {info.index, info.texCoord, json(info.extensions)};
    }

    static const char *view(const std::string &text)
    {
        return text.c_str();
    }

    static sp_gltf_bytes view(const tg::Buffer &buffer)
    {
        return borrow<sp_gltf_bytes>(buffer.data);
    }

    static sp_gltf_view view(const tg::BufferView &part)
    {
        return {part.buffer, part.byteOffset, part.byteLength, part.byteStride};
    }

    static sp_gltf_accessor view(const tg::Accessor &accessor)
    {
        sp_gltf_accessor out{};
        out.dense = {accessor.bufferView, accessor.byteOffset, accessor.componentType};
        out.count = accessor.count;
        out.width = tg::GetNumComponentsInType(static_cast<uint32_t>(accessor.type));
        out.normalized = accessor.normalized;
        if (const auto &sparse = accessor.sparse; sparse.isSparse) {
            out.sparse_count = static_cast<size_t>(sparse.count);
            out.sparse_indices = {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                                  sparse.indices.componentType};
            out.sparse_values = {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                                 accessor.componentType};
        }
        return out;
    }

    static sp_gltf_attribute view(const std::pair<const std::string, int> &attribute)
    {
        return {attribute.first.c_str(), attribute.second};
    }

    sp_gltf_attributes view(const std::map<std::string, int> &attributes)
    {
        sp_gltf_attributes out{};
        fill(out, attributes);
        return out;
    }

    sp_gltf_primitive view(const tg::Primitive &primitive)
    {
        sp_gltf_primitive out{view(primitive.attributes), {}, primitive.indices, primitive.material, primitive.mode};
        fill(out.targets, primitive.targets);
        return out;
    }

    sp_gltf_mesh view(const tg::Mesh &mesh)
    {
        sp_gltf_mesh out{{}, borrow<sp_gltf_numbers>(mesh.weights), wrap(mesh.extras)};
        fill(out.primitives, mesh.primitives);
        return out;
    }

    static sp_gltf_node view(const tg::Node &node)
    {
        return {node.name.c_str(),
                node.mesh,
                node.skin,
                node.camera,
                borrow<sp_gltf_ints>(node.children),
                borrow<sp_gltf_numbers>(node.translation),
                borrow<sp_gltf_numbers>(node.rotation),
                borrow<sp_gltf_numbers>(node.scale),
                borrow<sp_gltf_numbers>(node.matrix),
                borrow<sp_gltf_numbers>(node.weights),
                wrap(node.extras)};
    }

    static sp_gltf_camera view(const tg::Camera &camera)
    {
        if (const auto &lens = camera.orthographic; camera.type == "orthographic") {
            return {true, 0, 0, lens.xmag, lens.ymag, lens.znear, lens.zfar};
        }
        const auto &lens = camera.perspective;
        return {false, lens.yfov, lens.aspectRatio, 0, 0, lens.znear, lens.zfar};
    }

    static sp_gltf_skin view(const tg::Skin &skin)
    {
        return {borrow<sp_gltf_ints>(skin.joints), skin.inverseBindMatrices};
    }

    static sp_gltf_image view(const tg::Image &image)
    {
        return {image.name.c_str(), image.uri.c_str(), borrow<sp_gltf_bytes>(image.image), image.bufferView};
    }

    static sp_gltf_sampler view(const tg::Sampler &sampler)
    {
        return {sampler.wrapS, sampler.wrapT, sampler.magFilter};
    }

    static sp_gltf_texture view(const tg::Texture &texture)
    {
        return {texture.source, texture.sampler};
    }

    sp_gltf_material view(const tg::Material &material)
    {
        const auto &pbr = material.pbrMetallicRoughness;
        return {material.name.c_str(),
                material.alphaMode.c_str(),
                borrow<sp_gltf_numbers>(pbr.baseColorFactor),
                borrow<sp_gltf_numbers>(material.emissiveFactor),
                pbr.metallicFactor,
                pbr.roughnessFactor,
                material.alphaCutoff,
                material.doubleSided,
                map(pbr.baseColorTexture),
                map(material.normalTexture),
                map(material.emissiveTexture),
                map(pbr.metallicRoughnessTexture),
                json(material.extensions)};
    }

    static sp_gltf_channel view(const tg::AnimationChannel &channel)
    {
        return {channel.sampler, channel.target_node, channel.target_path.c_str()};
    }

    static sp_gltf_keys view(const tg::AnimationSampler &sampler)
    {
        return {sampler.input, sampler.output, sampler.interpolation.c_str()};
    }

    sp_gltf_animation view(const tg::Animation &animation)
    {
        sp_gltf_animation out{animation.name.c_str(), {}, {}, wrap(animation.extras)};
        fill(out.channels, animation.channels);
        fill(out.samplers, animation.samplers);
        return out;
    }

    static sp_gltf_ints view(const tg::Scene &scene)
    {
        return borrow<sp_gltf_ints>(scene.nodes);
    }
};

struct Fetcher {
    sp_gltf_fetch_fn *fetch;
    void *context;
};

tg::FsCallbacks callbacks_for(Fetcher &fetcher)
{
    auto exists = [](const std::string &, void *) {
        return true;
    };
    auto expand = [](const std::string &name, void *) {
        return name;
    };
    auto read = [](std::vector<unsigned char> *out, std::string *, const std::string &name, void *user) {
        const auto *from = static_cast<const Fetcher *>(user);
        sp_gltf_bytes bytes{};
        bool found = from->fetch(from->context, name.c_str(), &bytes);
        out->assign(bytes.items, bytes.items + bytes.count);
        return found;
    };
    return {exists, expand, read, nullptr, &fetcher};
}

/// Images stay encoded. Only a data URI is kept here: the bytes of a buffer view come with their range unchecked.
bool keep_image(tg::Image *image, int /*index*/, std::string * /*error*/, std::string * /*warning*/, int /*width*/,
                int /*height*/, const unsigned char *bytes, int size, void * /*user*/)
{
    if (image->bufferView < 0 && image->uri.empty()) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

void Storage::parse(sp_gltf_bytes file, bool is_binary, sp_gltf_fetch_fn *fetch, void *context, sp_gltf &out)
{
    Fetcher fetcher{fetch, context};
    tg::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_for(fetcher));
    loader.SetImageLoader(keep_image, nullptr);
    std::string warnings;
    auto size = static_cast<unsigned>(file.count);
    bool ok = false;
    try {
        ok = is_binary ? loader.LoadBinaryFromMemory(&model, &failure, &warnings, file.items, size)
                       : loader.LoadASCIIFromString(&model, &failure, &warnings,
                                                    reinterpret_cast<const char *>(file.items), size, "");
    } catch (const std::exception &exception) {
        failure = exception.what();
    }
    out.version = model.asset.version.c_str();
    fill(out.required_extensions, model.extensionsRequired);
    if (!ok) {
        out.failure = failure.c_str();
        return;
    }
    fill(out.buffers, model.buffers);
    fill(out.views, model.bufferViews);
    fill(out.accessors, model.accessors);
    fill(out.meshes, model.meshes);
    fill(out.nodes, model.nodes);
    fill(out.cameras, model.cameras);
    fill(out.skins, model.skins);
    fill(out.images, model.images);
    fill(out.samplers, model.samplers);
    fill(out.textures, model.textures);
    fill(out.materials, model.materials);
    fill(out.animations, model.animations);
    fill(out.scenes, model.scenes);
    out.scene = model.defaultScene;
}

} // namespace

sp_gltf sp_gltf_open(sp_gltf_bytes file, bool is_binary, sp_gltf_fetch_fn *fetch, void *context)
{
    sp_gltf gltf{};
    auto *storage = new Storage;
    gltf.storage = storage;
    storage->parse(file, is_binary, fetch, context, gltf);
    return gltf;
}

void sp_gltf_close(sp_gltf *gltf)
{
    delete static_cast<Storage *>(gltf->storage);
}

const sp_gltf_json *sp_gltf_member(const sp_gltf_json *json, const char *key)
{
    return json != nullptr && unwrap(json)->Has(key) ? wrap(unwrap(json)->Get(key)) : nullptr;
}

const sp_gltf_json *sp_gltf_item(const sp_gltf_json *json, size_t index)
{
    return json != nullptr && index < unwrap(json)->ArrayLen() ? wrap(unwrap(json)->Get(static_cast<int>(index)))
                                                               : nullptr;
}

const char *sp_gltf_text(const sp_gltf_json *json)
{
    return json != nullptr && unwrap(json)->IsString() ? unwrap(json)->Get<std::string>().c_str() : nullptr;
}

double sp_gltf_number(const sp_gltf_json *json, double otherwise)
{
    return json != nullptr && unwrap(json)->IsNumber() ? unwrap(json)->GetNumberAsDouble() : otherwise;
}
