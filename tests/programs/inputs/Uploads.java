import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** Sixteen threads serve made-up HTTP uploads, without a network, and keep the latest of each file. Usage: Uploads REQUESTS_FOR_EACH */
public final class Uploads extends SimpleChannelInboundHandler<FullHttpRequest> {
    static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        byte[] before = FILES.put(request.uri(), ByteBufUtil.getBytes(request.content()));
        context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK,
                                                          before == null ? Unpooled.EMPTY_BUFFER : Unpooled.copiedBuffer(before)));
    }

    public static void main(String[] args) throws Exception {
        Workers.run(16, worker -> {
            Random random = new Random(worker);
            EmbeddedChannel channel = new EmbeddedChannel(new HttpServerCodec(), new HttpObjectAggregator(1 << 20), new Uploads());
            channel.config().setAllocator(new UnpooledByteBufAllocator(false));
            for (int n = Integer.parseInt(args[0]); n > 0; n--) {
                byte[] body = new byte[200 + random.nextInt(1 + random.nextInt(32000))];
                String head = "PUT /files/" + random.nextInt(1 + random.nextInt(1800)) + " HTTP/1.1\r\nContent-Length: "
                    + body.length + "\r\n\r\n";
                channel.writeInbound(Unpooled.copiedBuffer(head.getBytes(StandardCharsets.US_ASCII), body));
                for (ByteBuf answer; (answer = channel.readOutbound()) != null;) {
                    answer.release();
                }
            }
        });
    }
}
